import { any, type Bits, type Bool, mux, pack } from '../../../compiler/hdl/index.ts';
import { squaresWhere } from '../../chess/bitboard.ts';
import { PIECE_KINDS } from '../../chess/pieces.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { defineTerm, weight, type SquareWires } from '../term.ts';
import { alongRank, around, OFFICERS, union } from '../termWires.ts';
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

/** For each rank, the files on which a pawn has this king near it. */
function nearKing(
  king: SquareWires,
  { files, ranksBehind }: Nearness,
  name: (files: Bits) => Bits,
): (rank: number) => Bits {
  const beside = name(around(king.files(), files));
  return (rank) =>
    mux(
      king
        .ranks()
        .slice(rank - ranksBehind, 8 - rank + ranksBehind)
        .any(),
      beside,
      0,
    );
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
    const passers = passerWires(sides, score);
    const somePasser = (name: string, ranks: readonly number[], fits: (rank: number) => Bits): Bool => {
      const fitting = ranks.map((rank) => passers[rank - PASSER_RANKS[0]].and(fits(rank)));
      return score.name(name, pack(fitting).any());
    };
    const barred = score.name(
      'barred',
      union([...PIECE_KINDS, 'attacks' as const].map((set) => them[set].squares())),
    );
    const caught = nearKing(them.king, CATCHES, (files) => score.name('catchable_files', files));
    const escorted = nearKing(us.king, ESCORTS, (files) => score.name('escorted_files', files));
    const isFar = (rank: number): Bits => caught(rank).not();
    const facesOfficer = score.name('facesOfficer', any(OFFICERS.map((kind) => them[kind].count().any())));

    PASSER_RANKS.slice(1).forEach((rank, index) => {
      const isFree = somePasser(`free_on_rank${rank + 1}`, [rank], () => alongRank(barred, rank + 1).not());
      score.add(weights.free[index], isFree);
    });
    score.add(weights.farFromKing, somePasser('farAndHigh', PASSER_RANKS.slice(2), isFar));
    score.add(weights.unstoppable, somePasser('far', PASSER_RANKS, isFar).unless(facesOfficer));
    score.add(weights.escorted, somePasser('escorted', PASSER_RANKS.slice(1), escorted));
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
