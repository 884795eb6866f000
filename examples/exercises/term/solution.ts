import { designWith, FORWARD_SQUARES } from './outposts.ts';

export default designWith(({ us }, weights, score) => {
  for (const square of FORWARD_SQUARES) {
    const isDefended = us.pawn.has(square - 9).or(us.pawn.has(square - 7));
    score.add(weights.knight, us.knight.has(square).and(isDefended));
  }
});
