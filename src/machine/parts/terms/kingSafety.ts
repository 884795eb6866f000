import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { squaresWhere, type Bitboard } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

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

export const kingSafety = defineTerm({
  name: 'kingSafety',
  doc: "Our pawns one and two ranks before the king, and how many of the king's nine squares the enemy attacks.",
  weights: {
    nearShield: weight(16, 0),
    farShield: weight(8, 0),
    attacked: Array.from({ length: 10 }, (_, n) => weight(Math.max(-2 * n * (n + 2), -160), -2 * n)),
  },

  software({ us, them }, weights, score) {
    const king = us.king.first();
    score.add(weights.nearShield, us.pawn.countIn(NEAR_SHIELD[king]));
    score.add(weights.farShield, us.pawn.countIn(FAR_SHIELD[king]));
    score.add(weights.attacked[them.attacks.countIn(ZONE[king])], 1);
  },
});
