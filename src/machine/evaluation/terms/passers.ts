/** Passed pawns, for the terms that score them: pawns with no enemy pawn ahead on their own file or the next. */
import { type Bits } from '../../../compiler/hdl/index.ts';
import { sideways, type Bitboard } from '../../chess/bitboard.ts';
import type { CircuitTally, Sides, SquareWires } from '../term.ts';
import { alongRank, around, union } from '../termWires.ts';

/** The fourth to the seventh. Before that, a passed pawn is worth no more than another. */
export const PASSER_RANKS = [3, 4, 5, 6] as const;

/** For each of `PASSER_RANKS`, by file. */
export function passerWires({ us, them }: Sides<SquareWires>, score: CircuitTally): Bits[] {
  return PASSER_RANKS.map((rank) => {
    const ahead = PASSER_RANKS.filter((other) => other > rank).map((other) =>
      alongRank(them.pawn.squares(), other),
    );
    const pawns = alongRank(us.pawn.squares(), rank);
    const held = ahead.length > 0 ? around(score.name(`stoppers_past_rank${rank + 1}`, union(ahead))) : 0;
    return score.name(`passers_on_rank${rank + 1}`, held === 0 ? pawns : pawns.and(held.not()));
  });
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
