import { any, type Bits, type Bool, countOnes, mux, pack } from '../../../compiler/hdl/index.ts';
import { countBits, FILE_COUNTS, squaresWhere, type Bitboard } from '../../chess/bitboard.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { defineTerm, weight } from '../term.ts';
import { alongRank, around, LINES, union } from '../termWires.ts';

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

/** Three adjacent files or ranks all differ modulo 3, so picking them out of eight takes no shifter. */
const THIRDS = [0, 1, 2].map((remainder) => LINES.filter((line) => line % 3 === remainder));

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
    const nearFiles = score.name('nearFiles', around(us.king.files()));
    const nearRanks = score.name('nearRanks', around(us.king.ranks()));
    const facesQueen = score.name('facesQueen', them.queen.count().any());
    const nearKing = (name: string, files: Bits): Bool[] => {
      const near = score.name(name, files.and(nearFiles));
      return THIRDS.map((lines) => any(lines.map((file) => near.bit(file))));
    };
    const beforeKing = (name: string, files: Bits): Bool[] =>
      nearKing(name, files).map((holds) => holds.and(facesQueen));
    const onRanks = (squares: Bits, ranks: readonly number[], isPicked: (rank: number) => Bool): Bits =>
      union(ranks.map((rank) => mux(isPicked(rank), alongRank(squares, rank), 0)));
    const shield = (ahead: number): Bits =>
      onRanks(
        us.pawn.squares(),
        PAWN_RANKS.filter((rank) => rank >= ahead),
        (rank) => us.king.ranks().bit(rank - ahead),
      );

    score.add(weights.nearShield, beforeKing('nearShield', shield(1)));
    score.add(weights.farShield, beforeKing('farShield', shield(2)));
    score.add(weights.openFile, beforeKing('openFiles', us.pawn.files().not()));
    const wing = score.name('wing', around(us.king.files(), WING));
    score.add(weights.bareWing, wing.and(us.pawn.files().or(them.pawn.files())).any().not());

    const attacked = THIRDS.flatMap((ranks, row) =>
      nearKing(
        `attacked_row${row}`,
        onRanks(them.attacks.squares(), ranks, (rank) => nearRanks.bit(rank)),
      ),
    );
    score.addEntry(weights.attacked, countOnes(score.name('attacked', pack(attacked))));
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
