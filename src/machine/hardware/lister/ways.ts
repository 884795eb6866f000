/** The ways in which the piece in hand may go. Every square of the array is told the same. */
import { Bool, recordOf, Struct, type ValueOf } from '../../../compiler/hdl/index.ts';
import { type Direction, DIRECTIONS } from '../../chess/squares.ts';
import type { Kind, Square } from '../../signals/chess.ts';
import { fileOfSquare, rankOfSquare } from '../../signals/moves.ts';

/** In the order of the directions. The rising diagonal is the one that runs as a1 to h8 does. */
const LINE_NAMES = ['file', 'rising', 'rank', 'falling'] as const;

export const Lines = Struct(recordOf(LINE_NAMES, () => Bool));
export type Lines = ValueOf<typeof Lines>;
export const EVERY_LINE = Lines.of(recordOf(LINE_NAMES, () => true));

export function lineOf(direction: Direction): (typeof LINE_NAMES)[number] {
  return LINE_NAMES[DIRECTIONS.indexOf(direction) % LINE_NAMES.length];
}

export const Ways = Struct({
  slides: Lines,
  jumps: Bool,
  pushes: Bool,
  takes: Struct({ rising: Bool, falling: Bool }),
});
export type Ways = ValueOf<typeof Ways>;

/** What the king sends out to find checks and pins. */
export const EVERY_WAY = Ways.of({
  slides: EVERY_LINE,
  jumps: true,
  pushes: false,
  takes: { rising: true, falling: true },
});

/** A piece's moves along the lines that are `open` to it. */
export function waysOf(kind: Kind, open: Lines): Ways {
  const [straight, diagonal] = [kind.is('rook', 'queen'), kind.is('bishop', 'queen')];
  const isPawn = kind.is('pawn');
  return Ways.of({
    slides: {
      file: straight.and(open.file),
      rank: straight.and(open.rank),
      rising: diagonal.and(open.rising),
      falling: diagonal.and(open.falling),
    },
    jumps: kind.is('knight').and(open.file, open.rank),
    pushes: isPawn.and(open.file),
    takes: { rising: isPawn.and(open.rising), falling: isPawn.and(open.falling) },
  });
}

/** The line that joins two squares, which must lie on one. */
export function lineThrough(a: Square, b: Square): Lines {
  const [file, rank] = [fileOfSquare, rankOfSquare].map((axis) => axis(a).eq(axis(b)));
  const [isEast, isNorth] = [fileOfSquare, rankOfSquare].map((axis) => axis(a).gt(axis(b)));
  const falls = isEast.xor(isNorth);
  return Lines.of({ file, rank, rising: falls.not().unless(file, rank), falling: falls.unless(file, rank) });
}
