import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { countBits, filesIn, sideways } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

export const pawnChains = defineTerm({
  name: 'pawnChains',
  doc: 'Files with a pawn of ours that has another beside it or defending it: on the third or fourth rank, and further on.',
  weights: { ourHalf: weight(8, 4), theirHalf: weight(12, 20) },
  dependsOn: 'pawns',

  circuit({ us }, weights, score) {
    for (const file of LINES) {
      const neighbours = around(file).filter((other) => other !== file);
      const isLinked = (rank: number): Bool =>
        us.pawn
          .has(8 * rank + file)
          .and(
            any([rank - 1, rank].flatMap((near) => neighbours.map((other) => us.pawn.has(8 * near + other)))),
          );
      score.add(weights.ourHalf, any([2, 3].map(isLinked)));
      score.add(weights.theirHalf, any([4, 5, 6].map(isLinked)));
    }
  },

  software({ us }, weights, score) {
    const { low, high } = us.pawn;
    score.add(weights.ourHalf, countBits(filesIn((low & sideways(low | (low << 8))) >>> 16)));
    score.add(weights.theirHalf, countBits(filesIn(high & sideways(high | (high << 8) | (low >>> 24)))));
  },
});
