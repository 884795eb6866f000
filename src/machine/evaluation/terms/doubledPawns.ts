import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { squaresWhere } from '../../chess/bitboard.ts';
import { fileOf } from '../../chess/squares.ts';
import { defineTerm, weight } from '../term.ts';
import { LINES } from '../termWires.ts';

const WHOLE_FILES = LINES.map((file) => squaresWhere((square) => fileOf(square) === file));

const twoOf = ([a, b, c]: readonly Bool[]): Bool => a.and(b).or(c.and(a.or(b)));

export const doubledPawns = defineTerm({
  name: 'doubledPawns',
  doc: 'Files that have two or more pawns of ours.',
  weights: { file: weight(-12, -20) },
  dependsOn: 'pawns',

  circuit({ us }, weights, score) {
    for (const file of LINES) {
      const pawnsOn = (...ranks: number[]): Bool[] => ranks.map((rank) => us.pawn.has(8 * rank + file));
      const [behind, ahead] = [pawnsOn(1, 2, 3), pawnsOn(4, 5, 6)];
      score.add(weights.file, any([twoOf(behind), twoOf(ahead), any(behind).and(any(ahead))]));
    }
  },

  software({ us }, weights, score) {
    for (const file of WHOLE_FILES) if (us.pawn.countIn(file) >= 2) score.add(weights.file, 1);
  },
});
