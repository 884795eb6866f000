/** A circuit's size in two-input gates and multiplexers, with no synthesis tool. Inverters are free, as in an FPGA. */
import type { Netlist } from '../hdl/netlist.ts';
import { flatten } from './flatten.ts';
import { type Node, operandsOf } from './graph/graph.ts';
import { lower } from './graph/lower.ts';
import { postorder } from './graph/traversal.ts';
import { toGates } from './manyLanes/toGates.ts';

export interface GateCount {
  readonly gates: number;
  readonly flipFlops: number;
  /** The most gates on a path from an input or a register to an output or a register. */
  readonly depth: number;
}

const GATES = new Set<Node['op']>(['and', 'andNot', 'or', 'xor', 'mux', 'read']);

export function gateCountOf(netlist: Netlist): GateCount {
  const { nodes, outputs, registers, memories } = toGates(lower(flatten(netlist), 'ports'));
  const ends = [
    ...outputs.flatMap(({ words }) => words),
    ...registers.map(({ next }) => next),
    ...memories.flatMap(({ writes }) => writes.flatMap(operandsOf)),
  ];
  const depths = new Int32Array(nodes.length);
  let [gates, depth] = [0, 0];
  for (const id of postorder(ends, (user) => nodes[user].args)) {
    const own = Number(GATES.has(nodes[id].op));
    depths[id] = own + Math.max(0, ...nodes[id].args.map((arg) => depths[arg]));
    [gates, depth] = [gates + own, Math.max(depth, depths[id])];
  }
  return { gates, flipFlops: registers.length, depth };
}
