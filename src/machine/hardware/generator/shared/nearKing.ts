/** Where squares lie from the king. A check can only be answered next to it, or on the way to the checker. */
import { Bool, Struct, type ValueOf } from '../../../../compiler/hdl/index.ts';
import type { Square } from '../../../signals/chess.ts';
import { linesWhere, lineWhere } from '../../../signals/geometry.ts';
import { fileOfSquare, rankOfSquare, type FileOrRank } from '../../../signals/moves.ts';

/** The line is next to the king's, or between that and the checker's. */
export function spans(king: FileOrRank, checker: FileOrRank, line: number): Bool {
  const reachesDown = lineWhere(king, (at) => at - 1 <= line).or(lineWhere(checker, (at) => at <= line));
  const reachesUp = lineWhere(king, (at) => at + 1 >= line).or(lineWhere(checker, (at) => at >= line));
  return reachesDown.and(reachesUp);
}

const Heading = Struct({ east: Bool, west: Bool, north: Bool, south: Bool, jump: Bool });

/** The same for every square on one line from the king, and for few others. */
export function headingOf(square: Square, king: Square): ValueOf<typeof Heading> {
  const [[east, west], [north, south]] = [fileOfSquare, rankOfSquare].map((axis) => [
    linesWhere(axis(square), axis(king), (to, from) => to > from),
    linesWhere(axis(square), axis(king), (to, from) => to < from),
  ]);
  const changesColour = square.xor(king).and(0o11).parity();
  return Heading.of({ east, west, north, south, jump: changesColour.and(east.or(west), north.or(south)) });
}
