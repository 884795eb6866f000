/**
 * A term is written twice, and its `software` is done. Write its `circuit`: score
 * each knight on a forward square that a pawn of ours defends. There `has` gives a
 * wire. The term is applied to both sides, each seeing its own back rank as squares
 * 0 to 7.
 */
import { defineTerm, weight } from 'cassius';

/** b5 to g5 and b6 to g6. */
const FORWARD = [33, 34, 35, 36, 37, 38, 41, 42, 43, 44, 45, 46];

export default defineTerm({
  name: 'outposts',
  doc: 'Knights on a forward square that a pawn of ours defends.',
  weights: { knight: weight(25, 15) },
  circuit({ us }, weights, score) {
    score.add(weights.knight, us.knight.has(FORWARD[0]));
  },
  software({ us }, weights, score) {
    const knights = us.knight.squares().filter((at) => FORWARD.includes(at));
    score.add(
      weights.knight,
      knights.filter((at) => us.pawn.has(at - 9) || us.pawn.has(at - 7)).length,
    );
  },
});
