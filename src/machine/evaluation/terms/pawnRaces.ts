import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { squaresWhere } from '../../chess/bitboard.ts';
import { PIECE_KINDS } from '../../chess/pieces.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { defineTerm, weight, type SquareWires } from '../term.ts';
import { around, LINES, OFFICERS } from '../termWires.ts';
import { fromFourthRank, PASSER_RANKS, passersOf, passerWires } from './passers.ts';

/** How near a king must be to a pawn: within so many files, and at most so many ranks behind. */
interface Nearness {
  readonly files: number;
  readonly ranksBehind: number;
}

const CATCHES: Nearness = { files: 2, ranksBehind: 0 };
const ESCORTS: Nearness = { files: 1, ranksBehind: 1 };

/** For a king on each square, the pawns that it is near. */
const pawnsNear = ({ files, ranksBehind }: Nearness): Int32Array =>
  Int32Array.from(SQUARES, (king) => {
    const isNear = (pawn: number): boolean =>
      Math.abs(fileOf(pawn) - fileOf(king)) <= files && rankOf(king) >= rankOf(pawn) - ranksBehind;
    return fromFourthRank(squaresWhere(isNear));
  });
const CAUGHT = pawnsNear(CATCHES);
const ESCORTED = pawnsNear(ESCORTS);

function isNear(king: SquareWires, { files, ranksBehind }: Nearness, file: number, rank: number): Bool {
  const isBeside = any(around(file, files).map((other) => king.onFile(other)));
  return isBeside.and(any(LINES.slice(rank - ranksBehind).map((other) => king.onRank(other))));
}

export const pawnRaces = defineTerm({
  name: 'pawnRaces',
  doc: 'Having a passed pawn whose next square is free, or that is far from the enemy king, or near ours.',
  weights: {
    free: [1, 2, 3].map((steps) => weight(0, 32 * steps)),
    farFromKing: weight(0, 64),
    unstoppable: weight(0, 96),
    escorted: weight(0, 24),
  },

  circuit(sides, weights, score) {
    const { us, them } = sides;
    const somePasser = (ranks: readonly number[], fits: (file: number, rank: number) => Bool): Bool =>
      any(
        ranks.flatMap((rank) => passerWires(sides, rank).map((passed, file) => passed.and(fits(file, rank)))),
      );
    const isFree = (file: number, rank: number): Bool =>
      any([...PIECE_KINDS, 'attacks' as const].map((set) => them[set].has(8 * (rank + 1) + file))).not();
    const isFar = (file: number, rank: number): Bool => isNear(them.king, CATCHES, file, rank).not();

    PASSER_RANKS.slice(1).forEach((rank, index) =>
      score.add(weights.free[index], somePasser([rank], isFree)),
    );
    score.add(weights.farFromKing, somePasser(PASSER_RANKS.slice(2), isFar));
    score.add(
      weights.unstoppable,
      somePasser(PASSER_RANKS, isFar).unless(...OFFICERS.map((kind) => them[kind].count().any())),
    );
    score.add(
      weights.escorted,
      somePasser(PASSER_RANKS.slice(1), (file, rank) => isNear(us.king, ESCORTS, file, rank)),
    );
  },

  software(sides, weights, score) {
    const passed = passersOf(sides);
    if (passed === 0) return;
    const { us, them } = sides;
    const officers = them.knight.high | them.bishop.high | them.rook.high | them.queen.high;
    // The high word starts one rank on, so each pawn meets the square before it.
    const free = passed & ~(officers | them.king.high | them.attacks.high);
    for (let rest = free >>> 8, index = 0; rest !== 0; rest >>>= 8, index++) {
      if ((rest & 0xff) !== 0) score.add(weights.free[index], 1);
    }
    const far = passed & ~CAUGHT[them.king.first()];
    const hasOfficer = (officers | them.knight.low | them.bishop.low | them.rook.low | them.queen.low) !== 0;
    if (far >>> 16 !== 0) score.add(weights.farFromKing, 1);
    if (far !== 0 && !hasOfficer) score.add(weights.unstoppable, 1);
    if ((passed & ESCORTED[us.king.first()]) >>> 8 !== 0) score.add(weights.escorted, 1);
  },
});
