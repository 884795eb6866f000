import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { squaresWhere, type Bitboard } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { around, countOf, LINES } from '../termWires.ts';

/** For a king on each square: its own file and the next ones, on the given ranks ahead of it. */
function nearKing(...ranksAhead: number[]): Bitboard[] {
  return SQUARES.map((king) =>
    squaresWhere(
      (square) =>
        Math.abs(fileOf(square) - fileOf(king)) <= 1 && ranksAhead.includes(rankOf(square) - rankOf(king)),
    ),
  );
}

const ZONE = nearKing(-1, 0, 1);
const NEAR_SHIELD = nearKing(1);
const FAR_SHIELD = nearKing(2);

const PAWN_RANKS = [1, 2, 3, 4, 5, 6];

/** Picks three adjacent files or ranks out of eight. They all differ modulo 3, so no shifter is needed. */
function threeLines(isPicked: (line: number) => Bool, valueOn: (line: number) => Bool): Bool[] {
  return [0, 1, 2].map((remainder) =>
    any(LINES.filter((line) => line % 3 === remainder).map((line) => isPicked(line).and(valueOn(line)))),
  );
}

export const kingSafety = defineTerm({
  name: 'kingSafety',
  doc: "Our pawns one and two ranks before the king, and how many of the king's nine squares the enemy attacks.",
  weights: {
    nearShield: weight(16, 0),
    farShield: weight(8, 0),
    attacked: Array.from({ length: 10 }, (_, n) => weight(Math.max(-2 * n * (n + 2), -160), -2 * n)),
  },

  circuit({ us, them }, weights, score) {
    const nearFile = (file: number): Bool => any(around(file).map((other) => us.king.onFile(other)));
    const nearRank = (rank: number): Bool => any(around(rank).map((other) => us.king.onRank(other)));
    const shield = (ahead: number): Bool[] =>
      threeLines(nearFile, (file) =>
        any(
          PAWN_RANKS.filter((rank) => rank >= ahead).map((rank) =>
            us.king.onRank(rank - ahead).and(us.pawn.has(8 * rank + file)),
          ),
        ),
      );
    score.add(weights.nearShield, shield(1));
    score.add(weights.farShield, shield(2));

    const attacked = [0, 1, 2].flatMap((row) =>
      threeLines(nearFile, (file) => threeLines(nearRank, (rank) => them.attacks.has(8 * rank + file))[row]),
    );
    score.addEntry(weights.attacked, countOf(attacked));
  },

  software({ us, them }, weights, score) {
    const king = us.king.first();
    score.add(weights.nearShield, us.pawn.countIn(NEAR_SHIELD[king]));
    score.add(weights.farShield, us.pawn.countIn(FAR_SHIELD[king]));
    score.add(weights.attacked[them.attacks.countIn(ZONE[king])], 1);
  },
});
