/** Where squares lie from the king. A check can only be answered next to it, or on the way to the checker. */
import { all, Bool, lookup, pack, Struct, type ValueOf } from '../../../../compiler/hdl/index.ts';
import type { Square } from '../../../parts/signals.ts';
import { fileOfSquare, rankOfSquare, type Line } from '../../../parts/shapes.ts';

/** A table over a file or rank, which keeps such small comparisons off the carry chains. */
export function lineWhere(line: Line, test: (line: number) => boolean): Bool {
  return lookup(
    line,
    Bool,
    Array.from({ length: 8 }, (_, index) => test(index)),
  );
}

function linesWhere(a: Line, b: Line, test: (a: number, b: number) => boolean): Bool {
  return lookup(
    pack([a, b]),
    Bool,
    Array.from({ length: 64 }, (_, both) => test(both & 7, both >> 3)),
  );
}

export function isNear(a: Square, b: Square): Bool {
  return all(
    [fileOfSquare, rankOfSquare].map((axis) => linesWhere(axis(a), axis(b), (x, y) => Math.abs(x - y) <= 1)),
  );
}

/** The line is next to the king's, or between that and the checker's. */
export function spans(king: Line, checker: Line, line: number): Bool {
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
