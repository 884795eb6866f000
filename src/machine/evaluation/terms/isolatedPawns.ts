import { countBits } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';

export const isolatedPawns = defineTerm({
  name: 'isolatedPawns',
  doc: 'Files that have a pawn of ours, with none on either neighbouring file; and again if no enemy pawn covers it.',
  weights: { file: weight(-10, -14), exposed: weight(-10, -4) },
  dependsOn: 'pawns',

  circuit({ us, them }, weights, score) {
    const files = us.pawn.files();
    const isolated = score.name('isolated', files.and(files.shl(1).or(files.shr(1)).not()));
    score.add(weights.file, isolated.bits());
    score.add(weights.exposed, score.name('exposed', isolated.and(them.pawn.files().not())).bits());
  },

  software({ us, them }, weights, score) {
    const files = us.pawn.files();
    const isolated = files & ~(files << 1) & ~(files >> 1);
    score.add(weights.file, countBits(isolated));
    score.add(weights.exposed, countBits(isolated & ~them.pawn.files()));
  },
});
