import { type Bits } from '../../../compiler/hdl/index.ts';
import { squaresWhere } from '../../chess/bitboard.ts';
import { fileOf } from '../../chess/squares.ts';
import { defineTerm, weight } from '../term.ts';
import { alongRank, LINES, union } from '../termWires.ts';

const WHOLE_FILES = LINES.map((file) => squaresWhere((square) => fileOf(square) === file));

const twoOf = ([a, b, c]: readonly Bits[]): Bits => a.and(b).or(c.and(a.or(b)));

export const doubledPawns = defineTerm({
  name: 'doubledPawns',
  doc: 'Files that have two or more pawns of ours.',
  weights: { file: weight(-12, -20) },
  dependsOn: 'pawns',

  circuit({ us }, weights, score) {
    const pawnsOn = (...ranks: number[]): Bits[] => ranks.map((rank) => alongRank(us.pawn.squares(), rank));
    const [behind, ahead] = [pawnsOn(1, 2, 3), pawnsOn(4, 5, 6)];
    const doubled = union([twoOf(behind), twoOf(ahead), union(behind).and(union(ahead))]);
    score.add(weights.file, score.name('doubled', doubled).bits());
  },

  software({ us }, weights, score) {
    for (const file of WHOLE_FILES) if (us.pawn.countIn(file) >= 2) score.add(weights.file, 1);
  },
});
