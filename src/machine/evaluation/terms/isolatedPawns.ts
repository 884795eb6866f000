import { countBits } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

export const isolatedPawns = defineTerm({
  name: 'isolatedPawns',
  doc: 'Files that have a pawn of ours, with none on either neighbouring file; and again if no enemy pawn covers it.',
  weights: { file: weight(-10, -14), exposed: weight(-10, -4) },
  dependsOn: 'pawns',

  circuit({ us, them }, weights, score) {
    for (const file of LINES) {
      const neighbours = around(file).filter((other) => other !== file);
      const isolated = us.pawn.onFile(file).unless(...neighbours.map((other) => us.pawn.onFile(other)));
      score.add(weights.file, isolated);
      score.add(weights.exposed, isolated.unless(them.pawn.onFile(file)));
    }
  },

  software({ us, them }, weights, score) {
    const files = us.pawn.files();
    const isolated = files & ~(files << 1) & ~(files >> 1);
    score.add(weights.file, countBits(isolated));
    score.add(weights.exposed, countBits(isolated & ~them.pawn.files()));
  },
});
