import { type Graph, type Node, ones, range, rootsOf, type Storage } from '../graph/graph.ts';
import { append, groupBy } from '../graph/lists.ts';
import { postorder } from '../graph/traversal.ts';

/**
 * Makes one wide memory of those that are always read and written together, as the stacks of one machine are. A port
 * visits its lanes one by one, and costs about as much for a narrow row as for a wide one. Words are no longer aligned
 * to columns afterwards, which only the gates can bear.
 */
export function joinMemories(graph: Graph): Graph {
  const addresses = new Map<number, number[]>();
  for (const id of postorder(rootsOf(graph), (user) => graph.nodes[user].args)) {
    const { memory, args } = graph.nodes[id];
    if (memory !== undefined) append(addresses, memory, args[0]);
  }
  const portsOf = (memory: number): string => {
    const { addressWidth, writes } = graph.memories[memory];
    if (writes.length === 0 || writes.some(({ mask }) => mask.length > 0)) return `alone ${memory}`;
    const reads = [...new Set(addresses.get(memory))].sort((a, b) => a - b);
    return JSON.stringify([addressWidth, reads, writes.map(({ enable, address }) => [enable, address])]);
  };

  const places = new Map<number, { memory: number; offset: number }>();
  const memories = [...groupBy([...addresses.keys()], portsOf).values()].map((group, memory) => {
    let offset = 0;
    for (const part of group) {
      places.set(part, { memory, offset });
      offset += graph.memories[part].width;
    }
    return group.map((part) => graph.memories[part]).reduce(join);
  });
  const nodes = graph.nodes.map((node): Node => {
    const place = places.get(node.memory ?? -1);
    return place ? { ...node, memory: place.memory, low: (node.low ?? 0) + place.offset } : node;
  });
  return { ...graph, nodes, memories };
}

function join(lower: Storage, upper: Storage): Storage {
  const rows = Math.max(lower.contents.length, upper.contents.length);
  const rowOf = ({ contents, width }: Storage, row: number): bigint => (contents.at(row) ?? 0n) & ones(width);
  return {
    width: lower.width + upper.width,
    addressWidth: lower.addressWidth,
    contents: range(rows).map((row) => rowOf(lower, row) | (rowOf(upper, row) << BigInt(lower.width))),
    writes: lower.writes.map((write, port) => ({
      ...write,
      data: [...write.data, ...upper.writes[port].data],
    })),
  };
}
