import { type Bits } from '../../../compiler/hdl/index.ts';
import { countBits, filesIn, sideways } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { alongRank, union } from '../termWires.ts';

export const pawnChains = defineTerm({
  name: 'pawnChains',
  doc: 'Files with a pawn of ours that has another beside it or defending it: on the third or fourth rank, and further on.',
  weights: { ourHalf: weight(8, 4), theirHalf: weight(12, 20) },
  dependsOn: 'pawns',

  circuit({ us }, weights, score) {
    const pawnsOn = (rank: number): Bits => alongRank(us.pawn.squares(), rank);
    const linkedOn = (rank: number): Bits => {
      const partners = score.name(`partners_for_rank${rank + 1}`, pawnsOn(rank - 1).or(pawnsOn(rank)));
      return pawnsOn(rank).and(partners.shl(1).or(partners.shr(1)));
    };
    score.add(weights.ourHalf, score.name('linked_low', union([2, 3].map(linkedOn))).bits());
    score.add(weights.theirHalf, score.name('linked_high', union([4, 5, 6].map(linkedOn))).bits());
  },

  software({ us }, weights, score) {
    const { low, high } = us.pawn;
    score.add(weights.ourHalf, countBits(filesIn((low & sideways(low | (low << 8))) >>> 16)));
    score.add(weights.theirHalf, countBits(filesIn(high & sideways(high | (high << 8) | (low >>> 24)))));
  },
});
