import { fileOf, FILES } from '../../chess/squares.ts';
import { squaresWhere } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

const WHOLE_FILES = FILES.map((_, file) => squaresWhere((square) => fileOf(square) === file));

export const doubledPawns = defineTerm({
  name: 'doubledPawns',
  doc: 'Files that have two or more pawns of ours.',
  weights: { file: weight(-12, -20) },
  dependsOn: 'pawns',

  software({ us }, weights, score) {
    for (const file of WHOLE_FILES) if (us.pawn.countIn(file) >= 2) score.add(weights.file, 1);
  },
});
