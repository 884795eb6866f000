import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { PIECE_KINDS } from '../../chess/pieces.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { countBits, squaresWhere } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

/** The fifth to the seventh. They and all that lies ahead of them fit a bitboard's high word. */
const RANKS = [4, 5, 6];
const CATCHING_FILES = 2;

/** For a king on each square, the pawns that it could catch as an enemy, or escort as a friend. */
const near = (files: number, ranksBehind: number): Int32Array =>
  Int32Array.from(SQUARES, (king) => {
    const isNear = (pawn: number): boolean =>
      Math.abs(fileOf(pawn) - fileOf(king)) <= files && rankOf(king) >= rankOf(pawn) - ranksBehind;
    return squaresWhere(isNear).high;
  });
const CAUGHT = near(CATCHING_FILES, 0);
const ESCORTED = near(1, 1);

export const pawnRaces = defineTerm({
  name: 'pawnRaces',
  doc: 'Passed pawns from the fifth rank on: with the next square free, with the enemy king far off, or with ours near.',
  weights: {
    free: RANKS.map((_, steps) => weight(0, 24 * (steps + 1))),
    farFromKing: weight(0, 40),
    escorted: weight(0, 20),
  },

  circuit({ us, them }, weights, score) {
    for (const [steps, rank] of RANKS.entries()) {
      for (const file of LINES) {
        const stoppers = RANKS.filter((ahead) => ahead > rank).flatMap((ahead) =>
          around(file).map((other) => them.pawn.has(8 * ahead + other)),
        );
        const passed = us.pawn.has(8 * rank + file).unless(...stoppers);
        const next = 8 * (rank + 1) + file;
        const isNear = (king: typeof us.king, files: number, ranksBehind: number): Bool =>
          any(
            LINES.filter((other) => Math.abs(other - file) <= files).map((other) => king.onFile(other)),
          ).and(any(LINES.slice(rank - ranksBehind).map((other) => king.onRank(other))));
        const blockers = PIECE_KINDS.map((kind) => them[kind].has(next));
        score.add(weights.free[steps], passed.unless(them.attacks.has(next), ...blockers));
        score.add(weights.farFromKing, passed.unless(isNear(them.king, CATCHING_FILES, 0)));
        score.add(weights.escorted, passed.and(isNear(us.king, 1, 1)));
      }
    }
  },

  software({ us, them }, weights, score) {
    const pawns = them.pawn.high;
    const stoppers = pawns | ((pawns & ~0x01010101) >>> 1) | ((pawns & 0x7f7f7f7f) << 1);
    const passed = us.pawn.high & ~(stoppers >>> 8) & ~(stoppers >>> 16);
    if (passed === 0) return;
    const pieces = them.knight.high | them.bishop.high | them.rook.high | them.queen.high | them.king.high;
    const free = passed & ~((pieces | them.attacks.high) >>> 8);
    for (let steps = 0; steps < RANKS.length; steps++)
      score.add(weights.free[steps], countBits((free >>> (8 * steps)) & 0xff));
    score.add(weights.farFromKing, countBits(passed & ~CAUGHT[them.king.first()]));
    score.add(weights.escorted, countBits(passed & ESCORTED[us.king.first()]));
  },
});
