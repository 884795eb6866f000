/** What becomes of each bit of a flat circuit when constants are folded and equal gates are merged. */
import type { Module, Net } from '../../../compiler/hdl/netlist.ts';
import type { Graph, Node, NodeId } from '../../../compiler/simulator/graph/graph.ts';
import { lower } from '../../../compiler/simulator/graph/lower.ts';
import { isWiring } from '../../../compiler/simulator/graph/wiring.ts';
import { toGates } from '../../../compiler/simulator/manyLanes/toGates.ts';

/** The values that a gate can take, as a set: bit 0 says that it can be low, and bit 1 that it can be high. */
const [LOW, HIGH, EITHER] = [1, 2, 3];

const inverse = (a: number): number => ((a & LOW) << 1) | (a >> 1);
const both = (a: number, b: number): number => ((a | b) & LOW) | (a & b & HIGH);
const choice = (select: number, one: number, zero: number): number =>
  (select & HIGH ? one : 0) | (select & LOW ? zero : 0);

function valuesOf({ op, args, value }: Node, values: Uint8Array): number {
  const [a, b, c] = args.map((arg) => values[arg]);
  switch (op) {
    case 'const':
      return value ? HIGH : LOW;
    case 'not':
      return inverse(a);
    case 'and':
      return both(a, b);
    case 'andNot':
      return both(a, inverse(b));
    case 'or':
      return inverse(both(inverse(a), inverse(b)));
    case 'xor':
      return choice(a, inverse(b), b);
    case 'mux':
      return choice(a, b, c);
    default:
      return EITHER;
  }
}

/** Starts from the initial state, with inputs and memories unknown, and goes on until no register can do more. */
function possibleValues({ nodes, registers }: Graph): Uint8Array {
  const values = new Uint8Array(nodes.length);
  for (const { node, initial } of registers) values[node] = initial ? HIGH : LOW;
  for (;;) {
    nodes.forEach((node, id) => {
      if (node.op !== 'register' && values[id] !== EITHER) values[id] = valuesOf(node, values);
    });
    const growing = registers.filter(({ node, next }) => values[next] & ~values[node]);
    if (growing.length === 0) return values;
    for (const { node } of growing) values[node] = EITHER;
  }
}

/** It knows the bits of every cell that is not mere wiring. */
export class Folding {
  private readonly gates: ReadonlyMap<string, readonly NodeId[]>;
  private readonly values: Uint8Array;

  constructor(flat: Module) {
    const cells = flat.cells.map((cell, net) => ({
      ...cell,
      name: isWiring(cell) ? undefined : String(net),
    }));
    const graph = toGates(lower({ ...flat, cells }, 'all'));
    this.gates = new Map(graph.outputs.map(({ path, words }) => [path, words]));
    this.values = possibleValues(graph);
  }

  /** Equal for bits that become one gate. */
  gateOf(net: Net, index: number): NodeId | undefined {
    return this.gates.get(String(net))?.[index];
  }

  /** Undefined unless the bit never changes. */
  constantOf(net: Net, index: number): boolean | undefined {
    const values = this.values[this.gateOf(net, index) ?? 0];
    return values === EITHER ? undefined : values === HIGH;
  }
}
