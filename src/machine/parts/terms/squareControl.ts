import { fileOf, rankOf, squareNumber, SQUARES } from '../../chess/squares.ts';
import { Bitboard, squaresWhere } from '../bitboard.ts';
import { defineTerm, weight } from '../term.ts';

const CENTRE = Bitboard.of((['d4', 'e4', 'd5', 'e5'] as const).map(squareNumber));
const OUR_HALF = squaresWhere((square) => square < 32 && !CENTRE.has(square));
const THEIR_HALF = squaresWhere((square) => square >= 32 && !CENTRE.has(square));

export const squareControl = defineTerm({
  name: 'squareControl',
  doc: 'Squares that we attack or defend: the four in the centre, and the rest of each half of the board.',
  weights: { centre: weight(6, 2), ourHalf: weight(2, 2), theirHalf: weight(4, 2) },
  weightLimit: 31,

  circuit({ us }, weights, score) {
    for (const square of SQUARES) {
      const [file, rank] = [fileOf(square), rankOf(square)];
      const isCentral = (file === 3 || file === 4) && (rank === 3 || rank === 4);
      const half = rank < 4 ? weights.ourHalf : weights.theirHalf;
      score.add(isCentral ? weights.centre : half, us.attacks.has(square));
    }
  },

  software({ us }, weights, score) {
    score.add(weights.centre, us.attacks.countIn(CENTRE));
    score.add(weights.ourHalf, us.attacks.countIn(OUR_HALF));
    score.add(weights.theirHalf, us.attacks.countIn(THEIR_HALF));
  },
});
