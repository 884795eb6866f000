import { type Graph, type NamedValue, type Node, type NodeId, operandsOf, range } from '../graph/graph.ts';
import { type Register, withoutDeadState } from '../graph/graph.ts';
import { postorder } from '../graph/traversal.ts';
import { add, type Bits, equals, less, lookUp, multiply, shift } from './arithmetic.ts';
import { FALSE, Gates, invert, TRUE } from './gates.ts';

/** Up to this, a table costs less as gates than as a memory that each lane reads. */
const TABLE_BITS_AS_GATES = 2048;

function bitsOf(value: bigint, low: number, width: number): Bits {
  return range(width).map((bit) => ((value >> BigInt(low + bit)) & 1n ? TRUE : FALSE));
}

/** The same circuit with every word one bit wide, apart from the rows that memories give. */
export function toGates(graph: Graph): Graph {
  const g = new Gates();
  const bits: Bits[] = graph.nodes.map(() => []);
  const roots = [
    ...[...graph.inputs, ...graph.outputs].flatMap(({ words }) => words),
    ...graph.registers.flatMap(({ node, next }) => [node, next]),
    ...graph.memories.flatMap(({ writes }) => writes.flatMap(operandsOf)),
  ];
  for (const id of postorder(roots, (user) => graph.nodes[user].args)) {
    const node = graph.nodes[id];
    bits[id] = expand(
      g,
      graph,
      node,
      node.args.map((arg) => bits[arg]),
    );
  }
  const gatesOf = (words: readonly NodeId[]): NodeId[] =>
    words.flatMap((id) => bits[id].map((bit) => g.nodeOf(bit)));
  const named = (value: NamedValue): NamedValue => ({ ...value, words: gatesOf(value.words) });
  const registers = graph.registers.flatMap(({ node, next, initial }): Register[] => {
    const nexts = gatesOf([next]);
    return gatesOf([node]).map((gate, bit) => ({
      node: gate,
      next: nexts[bit],
      initial: (initial >> BigInt(bit)) & 1n,
    }));
  });
  const memories = graph.memories.map((memory) => ({
    ...memory,
    writes: memory.writes.map(({ enable, address, data, mask }) => ({
      enable: gatesOf([enable])[0],
      address: gatesOf(address),
      data: gatesOf(data),
      mask: gatesOf(mask),
    })),
  }));
  const [inputs, outputs] = [graph.inputs.map(named), graph.outputs.map(named)];
  return withoutDeadState({ nodes: g.nodes, registers, memories, inputs, outputs });
}

function expand(g: Gates, graph: Graph, node: Node, args: readonly Bits[]): Bits {
  const { op, width, low = 0 } = node;
  const [a, b, c] = args;
  switch (op) {
    case 'const':
      return bitsOf(node.value ?? 0n, 0, width);
    case 'input':
    case 'register':
      return range(width).map(() => g.source(op));
    case 'not':
      return a.map(invert);
    case 'and':
    case 'or':
    case 'xor':
      return a.map((bit, place) => g[op](bit, b[place]));
    case 'andNot':
      return a.map((bit, place) => g.and(bit, invert(b[place])));
    case 'add':
      return add(g, a, b);
    case 'sub':
      return add(g, a, b.map(invert), TRUE);
    case 'mul':
      return multiply(g, a, b);
    case 'eq':
      return [equals(g, a, b)];
    case 'lt':
      return [less(g, a, b)];
    case 'shl':
    case 'shr':
      return shift(g, op, a, b);
    case 'parity':
      return [a.reduce((sum, bit) => g.xor(sum, bit))];
    case 'mux':
      return b.map((bit, place) => g.mux(a[0], bit, c[place]));
    case 'concat':
      return args.flat();
    case 'slice':
      return a.slice(low, low + width);
    case 'repeat':
      return range(width).map(() => a[0]);
    case 'read':
      return read(g, graph, node, a);
  }
}

function read(g: Gates, graph: Graph, { width, low = 0, memory = 0 }: Node, address: Bits): Bits {
  const { contents, writes, width: rowWidth } = graph.memories[memory];
  if (writes.length > 0 || contents.length * rowWidth > TABLE_BITS_AS_GATES) {
    const row = g.read(memory, rowWidth, address);
    return range(width).map((bit) => row(low + bit));
  }
  const rows = contents.map((value) => bitsOf(value, low, width));
  return range(width).map((bit) =>
    lookUp(
      g,
      address,
      rows.map((row) => row[bit]),
    ),
  );
}
