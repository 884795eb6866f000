import { squareNumber } from '../../chess/squares.ts';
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

  software({ us }, weights, score) {
    score.add(weights.centre, us.attacks.countIn(CENTRE));
    score.add(weights.ourHalf, us.attacks.countIn(OUR_HALF));
    score.add(weights.theirHalf, us.attacks.countIn(THEIR_HALF));
  },
});
