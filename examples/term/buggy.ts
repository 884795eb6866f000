import { defineDesign, defineTerm } from 'cassius';
import { rookOnSeventh } from './design.ts';

/** This circuit asks whether there is a rook on the rank, so two score as one. */
const buggy = defineTerm({
  ...rookOnSeventh,
  circuit: ({ us }, weights, score) => score.add(weights.rook, us.rook.onRank(6)),
});

export default defineDesign({ name: 'buggy', extends: 'pocket', parts: { terms: [buggy] } });
