/**
 * Finds the rows that go straight into registers, as a block RAM's do. Such a port can act at the clock's edge, and
 * keep the registers' values in its own planes, so that they need no gates.
 */
import { type Graph, type NodeId, type Register, rootsOf } from '../graph/graph.ts';
import { groupBy } from '../graph/lists.ts';
import { postorder } from '../graph/traversal.ts';

/** The lanes in which a port acts: those in which a gate has this value. */
export interface Enable {
  readonly id: NodeId;
  readonly when: boolean;
}

interface Fed {
  readonly register: Register;
  readonly slice: NodeId;
  readonly enable?: Enable;
}

export interface ClockedRead {
  readonly row: NodeId;
  /** Missing if it always acts. */
  readonly enable?: Enable;
  readonly bits: readonly { readonly register: Register; readonly low: number }[];
}

export function clockedReads(graph: Graph): ClockedRead[] {
  const { nodes } = graph;
  const roots = rootsOf(graph);
  const uses = new Int32Array(nodes.length);
  for (const id of roots) uses[id]++;
  for (const id of postorder(roots, (user) => nodes[user].args))
    for (const arg of nodes[id].args) uses[arg]++;

  const fedBy = (register: Register): Fed => {
    const { op, args } = nodes[register.next];
    const kept = args.indexOf(register.node, 1);
    if (op !== 'mux' || kept < 0 || uses[register.next] > 1) return { register, slice: register.next };
    return { register, slice: args[3 - kept], enable: { id: args[0], when: kept === 2 } };
  };
  const fed = graph.registers
    .filter(({ initial }) => initial === 0n)
    .map(fedBy)
    .filter(({ slice }) => nodes[slice].op === 'slice' && uses[slice] === 1);
  return [...groupBy(fed, ({ slice }) => nodes[slice].args[0])].flatMap(([row, all]) => {
    const [{ enable }] = all;
    const isAlike = all.every((each) => each.enable?.id === enable?.id && each.enable?.when === enable?.when);
    const bits = all.map(({ register, slice }) => ({ register, low: nodes[slice].low ?? 0 }));
    return isAlike && all.length === uses[row] ? [{ row, enable, bits }] : [];
  });
}
