import { Bool } from '../../../compiler/hdl/index.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { squaresWhere } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

/** For a pawn on each square, the squares from which an enemy pawn could stop it. */
const STOPPERS = SQUARES.map((pawn) =>
  squaresWhere((square) => rankOf(square) > rankOf(pawn) && Math.abs(fileOf(square) - fileOf(pawn)) <= 1),
);

export const passedPawns = defineTerm({
  name: 'passedPawns',
  doc: 'Pawns with no enemy pawn ahead on their own file or the next, by rank from the second to the seventh.',
  weights: { byRank: [0, 1, 2, 3, 4, 5].map((steps) => weight(2 * steps ** 2, 8 + 4 * steps ** 2)) },
  dependsOn: 'pawns',

  circuit({ us, them }, weights, score) {
    // Each enemy pawn casts a shadow down its file, towards our side.
    let shadow = LINES.map(() => Bool.of(false));
    for (let rank = 6; rank >= 1; rank--) {
      const passed = LINES.map((file) =>
        us.pawn.has(8 * rank + file).unless(...around(file).map((f) => shadow[f])),
      );
      score.add(weights.byRank[rank - 1], passed);
      shadow = shadow.map((dark, file) => dark.or(them.pawn.has(8 * rank + file)));
    }
  },

  software({ us, them }, weights, score) {
    for (const square of us.pawn.squares()) {
      if (them.pawn.countIn(STOPPERS[square]) === 0) score.add(weights.byRank[rankOf(square) - 1], 1);
    }
  },
});
