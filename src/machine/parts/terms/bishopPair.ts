import { defineTerm, weight } from '../term.ts';

export const bishopPair = defineTerm({
  name: 'bishopPair',
  doc: 'Having two or more bishops.',
  weights: { pair: weight(28, 48) },

  software({ us }, weights, score) {
    if (us.bishop.count() >= 2) score.add(weights.pair, 1);
  },
});
