import type { AdderNode } from '../circuit/circuit.ts';
import type { Signals } from './signals.ts';

/** White's advantage on a term's or an adder's wires. */
export function readSum(signals: Signals, node: AdderNode): number {
  const bits = Number(signals.bits(node));
  if (node.term === null) return bits + node.offset;
  if (node.weight !== undefined) return bits * node.weight + 0;
  // A term's offset is the weight of its sign bit.
  return bits < -node.offset ? bits : bits + 2 * node.offset;
}

/** The terms under a node, in the order of the tree. */
export function leavesOf(node: AdderNode): AdderNode[] {
  return node.term === null ? node.inputs.flatMap(leavesOf) : [node];
}

export function heightOf(node: AdderNode): number {
  return Math.max(0, ...node.inputs.map((input) => heightOf(input) + 1));
}
