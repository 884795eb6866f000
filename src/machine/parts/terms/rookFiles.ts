import { countBits } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

export const rookFiles = defineTerm({
  name: 'rookFiles',
  doc: 'Files that have a rook of ours and no pawn (open), or only enemy pawns (half-open).',
  weights: { open: weight(24, 8), halfOpen: weight(12, 8) },

  software({ us, them }, weights, score) {
    const clear = us.rook.files() & ~us.pawn.files();
    if (clear === 0) return;
    const enemyPawns = them.pawn.files();
    score.add(weights.open, countBits(clear & ~enemyPawns));
    score.add(weights.halfOpen, countBits(clear & enemyPawns));
  },
});
