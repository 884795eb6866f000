import { mux, UInt } from '../../../compiler/hdl/index.ts';
import type { Bitboard } from '../../chess/bitboard.ts';
import { defineTerm, weight, type Army, type SquareWires } from '../term.ts';

const MOST_FORCE = 15;
const ALL_PAWNS = 16;

/** A side's pieces, counted in minor pieces. */
function forceOf({ knight, bishop, rook, queen }: Army<Bitboard>): number {
  return Math.min(knight.count() + bishop.count() + 2 * rook.count() + 4 * queen.count(), MOST_FORCE);
}

function forceWires({ knight, bishop, rook, queen }: Army<SquareWires>): UInt {
  const majors = rook.count().addWide(queen.count().extend(5).shl(1));
  const force = knight.count().addWide(bishop.count()).addWide(majors.extend(7).shl(1));
  return mux(force.shr(4).any(), UInt(4).of(MOST_FORCE), force.truncate(4));
}

export const imbalance = defineTerm({
  name: 'imbalance',
  doc: 'A lead in pieces is worth less as the pawns come off, and a small one seldom wins with no pawn at all.',
  weights: { pawnsGone: weight(-4, -2), cannotWin: weight(-96, -192) },
  dependsOn: 'counts',

  circuit({ us, them }, weights, score) {
    const force = score.name('force', forceWires(us));
    const pairsGone = UInt(5).of(ALL_PAWNS).sub(us.pawn.count().addWide(them.pawn.count())).slice(1, 4);
    score.add(weights.pawnsGone, force.mul(pairsGone).truncate(7));
    score.add(
      weights.cannotWin,
      us.pawn
        .count()
        .eq(0)
        .and(force.extend(5).eq(forceWires(them).extend(5).add(1))),
    );
  },

  software({ us, them }, weights, score) {
    const force = forceOf(us);
    score.add(weights.pawnsGone, force * ((ALL_PAWNS - us.pawn.count() - them.pawn.count()) >> 1));
    if (us.pawn.isEmpty() && force === forceOf(them) + 1) score.add(weights.cannotWin, 1);
  },
});
