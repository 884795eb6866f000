import type { AdderNode } from '../circuit/circuit.ts';
import type { Signals } from './signals.ts';

/** White's advantage on a term's or an adder's wires. */
export function readSum(signals: Signals, { path, term, offset }: AdderNode): number {
  return term === null ? signals.number(path) + offset : signals.signed(path);
}

/** The terms under a node, in the order of the tree. */
export function leavesOf(node: AdderNode): AdderNode[] {
  return node.term === null ? node.inputs.flatMap(leavesOf) : [node];
}
