import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { squaresWhere } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

/** For a pawn on each square, the squares from which an enemy pawn could stop it. */
const STOPPERS = SQUARES.map((pawn) =>
  squaresWhere((square) => rankOf(square) > rankOf(pawn) && Math.abs(fileOf(square) - fileOf(pawn)) <= 1),
);

export const passedPawns = defineTerm({
  name: 'passedPawns',
  doc: 'Pawns with no enemy pawn ahead on their own file or the next, by rank from the second to the seventh.',
  weights: { byRank: [0, 1, 2, 3, 4, 5].map((steps) => weight(2 * steps ** 2, 8 + 4 * steps ** 2)) },
  dependsOn: 'pawns',

  software({ us, them }, weights, score) {
    for (const square of us.pawn.squares()) {
      if (them.pawn.countIn(STOPPERS[square]) === 0) score.add(weights.byRank[rankOf(square) - 1], 1);
    }
  },
});
