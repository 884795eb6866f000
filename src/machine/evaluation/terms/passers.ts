/** Passed pawns, for the terms that score them: pawns with no enemy pawn ahead on their own file or the next. */
import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { sideways, type Bitboard } from '../../chess/bitboard.ts';
import type { Sides, SquareWires } from '../term.ts';
import { around, LINES } from '../termWires.ts';

/** The fourth to the seventh. Before that, a passed pawn is worth no more than another. */
export const PASSER_RANKS = [3, 4, 5, 6] as const;

/** By file. */
export function passerWires({ us, them }: Sides<SquareWires>, rank: number): Bool[] {
  const ahead = PASSER_RANKS.filter((other) => other > rank);
  const isHeld = LINES.map((file) => any(ahead.map((other) => them.pawn.has(8 * other + file))));
  return LINES.map((file) =>
    us.pawn.has(8 * rank + file).unless(...around(file).map((other) => isHeld[other])),
  );
}

/** One word, with a byte for each of `PASSER_RANKS`. */
export function passersOf({ us, them }: Sides<Bitboard>): number {
  const stoppers = them.pawn.high | sideways(them.pawn.high);
  return fromFourthRank(us.pawn) & ~(stoppers | (stoppers >>> 8) | (stoppers >>> 16));
}

/** The part of a set that lies on `PASSER_RANKS`, laid out as `passersOf` does. */
export function fromFourthRank({ low, high }: Bitboard): number {
  return (low >>> 24) | (high << 8);
}
