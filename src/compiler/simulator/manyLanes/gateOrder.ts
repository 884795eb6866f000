import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { append } from '../graph/lists.ts';
import { postorder } from '../graph/traversal.ts';

/**
 * The gates behind `roots` that are not `done`, in an order that keeps few values waiting: depth first, but a
 * gate jumps the queue as soon as it is ready and is the last reader of something.
 */
export function gateOrder(
  nodes: readonly Node[],
  roots: readonly NodeId[],
  done: ReadonlySet<NodeId>,
): NodeId[] {
  const isDue = (id: NodeId): boolean => !done.has(id) && !isSource(nodes[id]);
  const depthFirst = postorder(roots.filter(isDue), (id) => nodes[id].args.filter(isDue));
  const readers = new Map<NodeId, NodeId[]>();
  const readsLeft = new Int32Array(nodes.length);
  const waiting = new Set(depthFirst);
  for (const id of depthFirst) {
    for (const arg of nodes[id].args) {
      append(readers, arg, id);
      readsLeft[arg]++;
    }
  }
  const freesSomething = (id: NodeId): boolean => {
    const { args } = nodes[id];
    return (
      waiting.has(id) &&
      !args.some((arg) => waiting.has(arg)) &&
      args.some((arg) => readsLeft[arg] === 1 && isDue(arg))
    );
  };
  const order: NodeId[] = [];
  for (const next of depthFirst) {
    const stack = [next];
    for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
      if (!waiting.delete(id)) continue;
      order.push(id);
      const nearlyFree = nodes[id].args.filter((arg) => --readsLeft[arg] === 1);
      for (const value of [...nearlyFree, id])
        stack.push(...(readers.get(value) ?? []).filter(freesSomething));
    }
  }
  return order;
}
