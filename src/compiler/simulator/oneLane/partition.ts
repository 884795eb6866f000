/**
 * Cuts the logic into blocks that can be skipped. Nodes that depend on just the same registers and inputs
 * tend to change in the same cycles, so a large set of them stays together; the rest is cut in the order of
 * a depth-first walk, which keeps each value near its users.
 */
import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { chunks, groupBy } from '../graph/lists.ts';
import { postorder } from '../graph/traversal.ts';

/** Smaller blocks are skipped more often, but pass more values through memory. */
const BLOCK_SIZE = 128;
const SMALLEST_SET = 20;
/** Past this, sources share bits, which only blurs the sets. */
const SUPPORT_BITS = 1024n;

/** Each block comes after those that it reads. */
export function partition(nodes: readonly Node[], roots: readonly NodeId[]): NodeId[][] {
  const operands = (id: NodeId): NodeId[] => nodes[id].args.filter((arg) => !isSource(nodes[arg]));
  const computed = roots.filter((id) => !isSource(nodes[id]));
  const order = postorder(computed, operands);
  const supports = supportsOf(nodes, order);
  const sets = [...groupBy(order, (id) => supports.get(id)?.toString(32)).values()].filter(
    ({ length }) => length >= SMALLEST_SET,
  );
  const setOf = new Map(sets.flatMap((set) => set.map((id) => [id, set])));
  const headOf = (id: NodeId): NodeId => setOf.get(id)?.[0] ?? id;
  const heads = postorder(computed.map(headOf), (head) =>
    (setOf.get(head) ?? [head]).flatMap(operands).map(headOf),
  );
  const runs: NodeId[][] = [[]];
  for (const head of heads) {
    const set = setOf.get(head);
    if (set) runs.push(set, []);
    else runs[runs.length - 1].push(head);
  }
  return runs.flatMap((run) => chunks(run, BLOCK_SIZE));
}

/** For each node, one bit for each register and input that it depends on within a cycle. */
function supportsOf(nodes: readonly Node[], order: readonly NodeId[]): Map<NodeId, bigint> {
  const supports = new Map<NodeId, bigint>();
  let sources = 0n;
  for (const id of order) {
    let support = 0n;
    for (const arg of nodes[id].args) {
      if (nodes[arg].op !== 'const' && !supports.has(arg))
        supports.set(arg, 1n << (sources++ % SUPPORT_BITS));
      support |= supports.get(arg) ?? 0n;
    }
    supports.set(id, support);
  }
  return supports;
}
