import { FILE_COUNTS } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';

export const rookFiles = defineTerm({
  name: 'rookFiles',
  doc: 'Files that have a rook of ours and no pawn (open), or only enemy pawns (half-open).',
  weights: { open: weight(24, 8), halfOpen: weight(12, 8) },

  circuit({ us, them }, weights, score) {
    const clear = score.name('clear', us.rook.files().and(us.pawn.files().not()));
    score.add(weights.open, score.name('open', clear.and(them.pawn.files().not())).bits());
    score.add(weights.halfOpen, score.name('halfOpen', clear.and(them.pawn.files())).bits());
  },

  software({ us, them }, weights, score) {
    const clear = us.rook.files() & ~us.pawn.files();
    if (clear === 0) return;
    const enemyPawns = them.pawn.files();
    score.add(weights.open, FILE_COUNTS[clear & ~enemyPawns]);
    score.add(weights.halfOpen, FILE_COUNTS[clear & enemyPawns]);
  },
});
