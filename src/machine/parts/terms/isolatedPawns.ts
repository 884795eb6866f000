import { countBits } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

export const isolatedPawns = defineTerm({
  name: 'isolatedPawns',
  doc: 'Files that have a pawn of ours, with none on either neighbouring file.',
  weights: { file: weight(-10, -14) },
  dependsOn: 'pawns',

  circuit({ us }, weights, score) {
    for (const file of LINES) {
      const neighbours = around(file).filter((other) => other !== file);
      score.add(
        weights.file,
        us.pawn.onFile(file).unless(...neighbours.map((other) => us.pawn.onFile(other))),
      );
    }
  },

  software({ us }, weights, score) {
    const files = us.pawn.files();
    score.add(weights.file, countBits(files & ~(files << 1) & ~(files >> 1)));
  },
});
