import { countBits } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';

export const squareControl = defineTerm({
  name: 'squareControl',
  doc: 'Squares that we attack or defend: on the third and fourth ranks, and on the fifth to the seventh.',
  weights: { ourHalf: weight(3, 2), theirHalf: weight(4, 3) },
  weightLimit: 31,

  circuit({ us }, weights, score) {
    for (let square = 16; square < 56; square++) {
      score.add(square < 32 ? weights.ourHalf : weights.theirHalf, us.attacks.has(square));
    }
  },

  software({ us }, weights, score) {
    score.add(weights.ourHalf, countBits(us.attacks.low >>> 16));
    score.add(weights.theirHalf, countBits(us.attacks.high << 8));
  },
});
