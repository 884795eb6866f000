import { defineDesign, defineTerm, weight, type DesignDescription } from 'cassius';

/** b5 to g5 and b6 to g6. */
export const FORWARD_SQUARES = [33, 34, 35, 36, 37, 38, 41, 42, 43, 44, 45, 46];

const outposts = defineTerm({
  name: 'outposts',
  doc: 'Knights on a forward square that a pawn of ours defends.',
  weights: { knight: weight(25, 15) },
  circuit() {},
  software({ us }, weights, score) {
    const isDefended = (square: number): boolean => us.pawn.has(square - 9) || us.pawn.has(square - 7);
    const knights = us.knight.squares().filter((square) => FORWARD_SQUARES.includes(square));
    score.add(weights.knight, knights.filter(isDefended).length);
  },
});

export function designWith(circuit: typeof outposts.circuit): DesignDescription {
  return defineDesign({ name: 'outposts', extends: 'pocket', parts: { terms: [{ ...outposts, circuit }] } });
}
