/**
 * Finds comparisons that can only go one way, which linters reject. The constructors fold those that they can
 * see; this folds again once equal cells are one, and looks through the named wires in between.
 */
import type { Cell, Net } from './netlist.ts';
import * as graph from './node.ts';
import type { Node } from './node.ts';

const isOpaque = ({ op }: Cell): boolean => op === 'register' || op === 'memoryRead' || op === 'table';
const unknown = (width: number): Node => ({ op: 'input', width, args: [] });

function refolded(cell: Cell, args: readonly Node[]): Node {
  const [a, b, c] = args;
  switch (cell.op) {
    case 'const':
      return graph.constant(cell.value, cell.width);
    case 'wire':
      return a;
    case 'not':
      return graph.not(a);
    case 'any':
    case 'all':
    case 'parity':
      return graph.reduce(cell.op, a);
    case 'and':
    case 'or':
    case 'xor':
    case 'add':
    case 'sub':
    case 'mul':
      return graph.word(cell.op, a, b);
    case 'eq':
    case 'lt':
    case 'ltSigned':
      return graph.compare(cell.op, a, b);
    case 'shl':
    case 'shr':
    case 'shrSigned':
      return graph.shift(cell.op, a, b);
    case 'mux':
      return graph.select(a, b, c);
    case 'concat':
      return graph.concat(args);
    case 'slice':
      return graph.slice(a, cell.low, cell.width);
    case 'signExtend':
      return graph.resize(a, cell.width, true);
    default:
      return unknown(cell.width);
  }
}

/** The cells, with a constant in the place of each unsigned comparison whose result is known. */
export function withDecidedComparisons(cells: readonly Cell[]): Cell[] {
  const nodes = new Map<Net, Node>();
  const entered = new Set<Net>();
  const nodeOf = (root: Net): Node | undefined => {
    const stack = [root];
    for (let net = stack.at(-1); net !== undefined; net = stack.at(-1)) {
      const args = isOpaque(cells[net]) ? [] : cells[net].args;
      if (!entered.has(net)) {
        entered.add(net);
        for (const arg of args) if (!entered.has(arg)) stack.push(arg);
        continue;
      }
      stack.pop();
      // An argument is only missing in a combinational loop, which is reported later.
      const operands = args.map((arg) => nodes.get(arg) ?? unknown(cells[arg].width));
      if (!nodes.has(net)) nodes.set(net, refolded(cells[net], operands));
    }
    return nodes.get(root);
  };
  return cells.map((cell, net) => {
    const node = cell.op === 'lt' ? nodeOf(net) : undefined;
    return node?.op === 'const' ? { op: 'const', width: 1, args: [], value: node.value } : cell;
  });
}
