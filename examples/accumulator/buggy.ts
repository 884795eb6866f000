import { defineDesign, defineStatefulTerm } from 'cassius';
import { wings } from './design.ts';

/** This circuit misses the unmake that comes back from ply 2. Any one position, once loaded, still scores right. */
const buggy = defineStatefulTerm({
  ...wings,
  circuit: (m, inputs, weights) =>
    wings.circuit(m, { ...inputs, unmake: inputs.unmake.unless(inputs.ply.eq(2)) }, weights),
});

export default defineDesign({ name: 'buggy-wings', extends: 'pocket', parts: { terms: [buggy] } });
