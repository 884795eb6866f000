import { designWith, FORWARD_SQUARES } from './outposts.ts';

export default designWith(({ us }, weights, score) => {
  // Your circuit goes here. This one looks at one square, and at no pawn.
  score.add(weights.knight, us.knight.has(FORWARD_SQUARES[0]));
});
