import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { countOf } from '../../../compiler/hdl/parts/carrySave.ts';
import { countBits, FILE_COUNTS, squaresWhere, type Bitboard } from '../../chess/bitboard.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { defineTerm, weight } from '../term.ts';
import { around, LINES } from '../termWires.ts';

/** For a king on each square, the two words of the squares within one step of it. */
const ZONE = Int32Array.from(
  SQUARES.flatMap((king) => {
    const isNear = (square: number): boolean =>
      [fileOf, rankOf].every((line) => Math.abs(line(square) - line(king)) <= 1);
    const { low, high } = squaresWhere(isNear);
    return [low, high];
  }),
);

/** The pawns of one rank, with the a-file lowest. None stands on the last rank, or past it. */
function pawnsOn({ low, high }: Bitboard, rank: number): number {
  return rank > 6 ? 0 : (rank < 4 ? low : high) >>> (8 * rank);
}

/** A king's wing reaches so many files either way. */
const WING = 2;
const PAWN_RANKS = [1, 2, 3, 4, 5, 6];

/** Picks three adjacent files or ranks out of eight. They all differ modulo 3, so no shifter is needed. */
function threeLines(isPicked: (line: number) => Bool, valueOn: (line: number) => Bool): Bool[] {
  return [0, 1, 2].map((remainder) =>
    any(LINES.filter((line) => line % 3 === remainder).map((line) => isPicked(line).and(valueOn(line)))),
  );
}

export const kingSafety = defineTerm({
  name: 'kingSafety',
  doc: 'The pawns before our king while the enemy has a queen, how many of its nine squares are attacked, and a wing with no pawn.',
  weights: {
    nearShield: weight(16, 0),
    farShield: weight(8, 0),
    openFile: weight(-16, 0),
    bareWing: weight(-12, -48),
    attacked: Array.from({ length: 10 }, (_, n) => weight(Math.max(-2 * n * (n + 2), -160), -2 * n)),
  },

  circuit({ us, them }, weights, score) {
    const nearFile = (file: number): Bool => any(around(file).map((other) => us.king.onFile(other)));
    const nearRank = (rank: number): Bool => any(around(rank).map((other) => us.king.onRank(other)));
    const facesQueen = them.queen.count().any();
    const beforeKing = (valueOn: (file: number) => Bool): Bool[] =>
      threeLines(nearFile, valueOn).map((holds) => holds.and(facesQueen));
    const shield = (ahead: number): Bool[] =>
      beforeKing((file) =>
        any(
          PAWN_RANKS.filter((rank) => rank >= ahead).map((rank) =>
            us.king.onRank(rank - ahead).and(us.pawn.has(8 * rank + file)),
          ),
        ),
      );
    score.add(weights.nearShield, shield(1));
    score.add(weights.farShield, shield(2));
    score.add(
      weights.openFile,
      beforeKing((file) => us.pawn.onFile(file).not()),
    );
    const onWing = (file: number): Bool => any(around(file, WING).map((other) => us.king.onFile(other)));
    const hasPawn = (file: number): Bool => us.pawn.onFile(file).or(them.pawn.onFile(file));
    score.add(weights.bareWing, any(LINES.map((file) => onWing(file).and(hasPawn(file)))).not());

    const attacked = [0, 1, 2].flatMap((row) =>
      threeLines(nearFile, (file) => threeLines(nearRank, (rank) => them.attacks.has(8 * rank + file))[row]),
    );
    score.addEntry(weights.attacked, countOf(attacked));
  },

  software({ us, them }, weights, score) {
    const king = us.king.first();
    const file = king & 7;
    const ourFiles = us.pawn.files();
    if (!them.queen.isEmpty()) {
      const nearFiles = ((7 << file) >> 1) & 0xff;
      score.add(weights.nearShield, FILE_COUNTS[nearFiles & pawnsOn(us.pawn, (king >> 3) + 1)]);
      score.add(weights.farShield, FILE_COUNTS[nearFiles & pawnsOn(us.pawn, (king >> 3) + 2)]);
      score.add(weights.openFile, FILE_COUNTS[nearFiles & ~ourFiles]);
    }
    const wing = (31 << file) >> WING;
    if ((wing & ourFiles) === 0 && (wing & them.pawn.files()) === 0) score.add(weights.bareWing, 1);
    // Within three ranks, no two squares have the same bit of their words, so one count does.
    const attacked = (them.attacks.low & ZONE[king << 1]) | (them.attacks.high & ZONE[(king << 1) | 1]);
    score.add(weights.attacked[countBits(attacked)], 1);
  },
});
