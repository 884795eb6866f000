import { defineTerm, weight } from '../term.ts';
import { PASSER_RANKS, passersOf, passerWires } from './passers.ts';

export const passedPawns = defineTerm({
  name: 'passedPawns',
  doc: 'Each rank, from the fourth to the seventh, that has a passed pawn of ours.',
  weights: { byRank: PASSER_RANKS.map((rank) => weight(2 * (rank - 1) ** 2, 8 + 4 * (rank - 1) ** 2)) },
  dependsOn: 'pawns',

  circuit(sides, weights, score) {
    passerWires(sides, score).forEach((passers, index) => score.add(weights.byRank[index], passers.any()));
  },

  software(sides, weights, score) {
    for (let rest = passersOf(sides), index = 0; rest !== 0; rest >>>= 8, index++) {
      if ((rest & 0xff) !== 0) score.add(weights.byRank[index], 1);
    }
  },
});
