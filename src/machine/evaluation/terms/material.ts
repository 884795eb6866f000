import { defineTerm, weight } from '../term.ts';

const KINDS = ['pawn', 'knight', 'bishop', 'rook', 'queen'] as const;

export const material = defineTerm({
  name: 'material',
  doc: 'The value of each piece but the king.',
  weights: {
    pawn: weight(88, 112),
    knight: weight(328, 304),
    bishop: weight(336, 320),
    rook: weight(472, 544),
    queen: weight(976, 992),
  },
  weightLimit: 2000,
  dependsOn: 'eachPiece',

  circuit({ us }, weights, score) {
    for (const kind of KINDS) score.add(weights[kind], us[kind].count());
  },

  software({ us }, weights, score) {
    for (const kind of KINDS) score.add(weights[kind], us[kind].count());
  },
});
