import { defineTerm, weight } from '../term.ts';

export const bishopPair = defineTerm({
  name: 'bishopPair',
  doc: 'Having two or more bishops.',
  weights: { pair: weight(28, 48) },
  dependsOn: 'counts',

  circuit({ us }, weights, score) {
    score.add(weights.pair, us.bishop.count().shr(1).any());
  },

  software({ us }, weights, score) {
    if (us.bishop.count() >= 2) score.add(weights.pair, 1);
  },
});
