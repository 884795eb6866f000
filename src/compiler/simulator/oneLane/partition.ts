import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { postorder } from '../graph/traversal.ts';

const BLOCK_SIZE = 200;

/** Divides the logic behind `roots` into blocks, each after those that it reads. */
export function partition(nodes: readonly Node[], roots: readonly NodeId[]): NodeId[][] {
  const order = postorder(roots, (id) => nodes[id].args).filter((id) => !isSource(nodes[id]));
  const blocks: NodeId[][] = [];
  for (let start = 0; start < order.length; start += BLOCK_SIZE)
    blocks.push(order.slice(start, start + BLOCK_SIZE));
  return blocks;
}
