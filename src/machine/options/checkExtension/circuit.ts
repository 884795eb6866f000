import { mux } from '../../../compiler/hdl/index.ts';
import { defineCircuit } from '../circuit.ts';

/** A reply to check costs no depth. */
export const circuit = defineCircuit({
  asks: () => [],
  build({ m, node, inCheck, is }) {
    const { extending } = m.name({ extending: is.searching.and(inCheck).unless(is.atRoot) });
    return { child: (frame) => ({ ...frame, depth: mux(extending, node.depth, frame.depth) }) };
  },
});
