import { countBits } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

export const isolatedPawns = defineTerm({
  name: 'isolatedPawns',
  doc: 'Files that have a pawn of ours, with none on either neighbouring file.',
  weights: { file: weight(-10, -14) },
  dependsOn: 'pawns',

  software({ us }, weights, score) {
    const files = us.pawn.files();
    score.add(weights.file, countBits(files & ~(files << 1) & ~(files >> 1)));
  },
});
