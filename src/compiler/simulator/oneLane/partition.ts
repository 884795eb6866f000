/**
 * Cuts the logic into blocks that can be skipped. Nodes that depend on just the same registers and inputs
 * tend to change in the same cycles, so a large set of them stays together; the rest is cut in the order of
 * a depth-first walk, which keeps each value near its users.
 */
import { onesIn } from '../../hdl/netlist.ts';
import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { chunks, groupBy } from '../graph/lists.ts';
import { type Edges, postorder } from '../graph/traversal.ts';

/** Smaller blocks are skipped more often, but pass more values through memory. */
const BLOCK_SIZE = 256;
const SMALLEST_SET = 40;
const SHORTEST_RUN = 20;
/** Past this, sources share bits, which only blurs the sets. */
const SUPPORT_BITS = 1024n;

/** Each block comes after those that it reads. */
export function partition(nodes: readonly Node[], roots: readonly NodeId[], readsOf: Edges): NodeId[][] {
  const operands = (id: NodeId): NodeId[] => readsOf(id).filter((arg) => !isSource(nodes[arg]));
  const computed = roots.filter((id) => !isSource(nodes[id]));
  const order = postorder(computed, operands);
  const supports = supportsOf(nodes, order, readsOf);
  const sets = [...groupBy(order, (id) => supports.get(id)?.toString(32)).values()].filter(
    ({ length }) => length >= SMALLEST_SET,
  );
  const setOf = new Map(sets.flatMap((set) => set.map((id) => [id, set])));
  const headOf = (id: NodeId): NodeId => setOf.get(id)?.[0] ?? id;
  const heads = postorder(computed.map(headOf), (head) =>
    (setOf.get(head) ?? [head]).flatMap(operands).map(headOf),
  );
  const runs = new Runs(supports);
  const isRoot = new Set(roots);
  for (const head of heads) {
    const set = setOf.get(head);
    if (set) runs.addAlone(set);
    else runs.add(head, isRoot.has(head));
  }
  return runs.all.flatMap((run) => chunks(run, BLOCK_SIZE));
}

/** Stretches of the walk. One ends where the next root depends mostly on other sources, as in another module. */
class Runs {
  readonly all: NodeId[][] = [[]];
  private support = 0n;
  private pending: NodeId[] = [];

  constructor(private readonly supports: ReadonlyMap<NodeId, bigint>) {}

  add(id: NodeId, isRoot: boolean): void {
    this.pending.push(id);
    if (isRoot) this.flush();
  }

  addAlone(set: NodeId[]): void {
    this.flush();
    this.all.push(set, []);
    this.support = 0n;
  }

  private flush(): void {
    const own = this.pending.reduce((support, id) => support | (this.supports.get(id) ?? 0n), 0n);
    const isAlike = 2 * onesIn(own & this.support) >= onesIn(own | this.support);
    if (!isAlike && this.all[this.all.length - 1].length >= SHORTEST_RUN) {
      this.all.push([]);
      this.support = 0n;
    }
    for (const id of this.pending) this.all[this.all.length - 1].push(id);
    this.support |= own;
    this.pending = [];
  }
}

/** For each node, one bit for each register and input that it depends on within a cycle. */
function supportsOf(nodes: readonly Node[], order: readonly NodeId[], readsOf: Edges): Map<NodeId, bigint> {
  const supports = new Map<NodeId, bigint>();
  let sources = 0n;
  for (const id of order) {
    let support = 0n;
    for (const arg of readsOf(id)) {
      if (nodes[arg].op !== 'const' && !supports.has(arg))
        supports.set(arg, 1n << (sources++ % SUPPORT_BITS));
      support |= supports.get(arg) ?? 0n;
    }
    supports.set(id, support);
  }
  return supports;
}
