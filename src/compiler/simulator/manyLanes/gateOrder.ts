/**
 * Orders gates so that few values pass through memory. A gate with one reader never needs to, so the unit is a tree: a
 * gate that is read more often, with all that is computed for it alone.
 */
import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { postorder } from '../graph/traversal.ts';

/** About as many values as the processor's registers hold. */
const RECENT = 12;
/** Of a value's readers, only so many are weighed, since a few values have thousands. */
const CANDIDATES = 8;

interface Tree {
  readonly root: NodeId;
  readonly gates: readonly NodeId[];
  readonly leaves: readonly NodeId[];
  /** The leaves that have yet to be computed. */
  awaited: number;
}

/** Depth first, so each comes after those that it reads. */
function treesOf(nodes: readonly Node[], roots: readonly NodeId[], isDue: (id: NodeId) => boolean): Tree[] {
  const all = postorder(roots.filter(isDue), (id) => nodes[id].args.filter(isDue));
  const reads = new Int32Array(nodes.length);
  const size = new Int32Array(nodes.length);
  for (const id of roots) reads[id] = 2;
  for (const id of all) for (const arg of nodes[id].args) reads[arg]++;
  const isInner = (id: NodeId): boolean => reads[id] === 1 && isDue(id);
  const innerArgs = (id: NodeId): NodeId[] =>
    nodes[id].args.filter(isInner).sort((a, b) => size[b] - size[a]);
  for (const id of all) size[id] = innerArgs(id).reduce((sum, arg) => sum + size[arg], 1);
  return all
    .filter((id) => !isInner(id))
    .map((root) => {
      const gates = postorder([root], innerArgs);
      const leaves = [...new Set(gates.flatMap((id) => nodes[id].args.filter((arg) => !isInner(arg))))];
      return { root, gates, leaves, awaited: leaves.filter(isDue).length };
    });
}

/** The gates behind `roots` that are not `done`. Next comes the tree that gains most from what has just been used. */
export function gateOrder(
  nodes: readonly Node[],
  roots: readonly NodeId[],
  done: ReadonlySet<NodeId>,
): NodeId[] {
  const trees = treesOf(nodes, roots, (id) => !done.has(id) && !isSource(nodes[id]));
  const readers = new Map<NodeId, Set<Tree>>();
  for (const tree of trees)
    for (const leaf of tree.leaves) readers.set(leaf, (readers.get(leaf) ?? new Set<Tree>()).add(tree));
  const waiting = new Set(trees);
  let recent: NodeId[] = [];

  // A leaf that is at hand saves a load, and one that is read for the last time frees its place.
  const gainOf = ({ leaves }: Tree): number =>
    leaves.reduce(
      (gain, leaf) => gain + (recent.includes(leaf) ? 2 : -1) + Number(readers.get(leaf)?.size === 1),
      0,
    );
  const best = (): Tree | undefined => {
    let [chosen, most]: [Tree | undefined, number] = [undefined, 0];
    for (const value of recent) {
      let weighed = 0;
      for (const tree of readers.get(value) ?? []) {
        if (weighed++ === CANDIDATES) break;
        const gain = tree.awaited === 0 ? gainOf(tree) : -Infinity;
        if (gain > most) [chosen, most] = [tree, gain];
      }
    }
    return chosen;
  };

  const order: NodeId[] = [];
  for (const first of waiting) {
    for (let tree: Tree | undefined = first; tree !== undefined; tree = best()) {
      waiting.delete(tree);
      for (const id of tree.gates) order.push(id);
      for (const leaf of tree.leaves) readers.get(leaf)?.delete(tree);
      for (const reader of readers.get(tree.root) ?? []) reader.awaited--;
      const used = new Set([tree.root, ...tree.leaves.toReversed(), ...recent]);
      recent = [...used].filter((id) => readers.get(id)?.size).slice(0, RECENT);
    }
  }
  return order;
}
