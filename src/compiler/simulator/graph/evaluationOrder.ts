/**
 * Orders the cells of a flat module. Cells that feed each other as words need not loop as bits (a carry
 * chain written on vectors does not), so such a tangle is ordered bit by bit.
 */
import type { Cell, Module, Net } from '../../hdl/netlist.ts';
import { range } from './graph.ts';
import { components, postorder } from './traversal.ts';
import { type Bit, isWiring, type Run, Wiring } from './wiring.ts';

/** One whole cell, or the cells of a tangle with their bits in order. */
export type Step = { readonly net: Net } | { readonly tangle: readonly Net[]; readonly bits: readonly Bit[] };

const bitwiseOps = new Set<Cell['op']>(['not', 'and', 'or', 'xor', 'mux']);
const carryingOps = new Set<Cell['op']>(['add', 'sub', 'mul', 'shl']);

/** The stretch of each arg that one bit of a cell depends on. */
export function operandsOfBit(cells: readonly Cell[], net: Net, index: number): Run[] {
  const { op, args } = cells[net];
  return args.map((arg, place) => {
    const isControl = (op === 'mux' && place === 0) || (op === 'shl' && place === 1);
    if (bitwiseOps.has(op) && !isControl) return { net: arg, low: index, width: 1 };
    return { net: arg, low: 0, width: carryingOps.has(op) && !isControl ? index + 1 : cells[arg].width };
  });
}

/** Throws a CircuitError that names the signals of a true loop. */
export function evaluationOrder(cells: readonly Cell[], wiring: Wiring): Step[] {
  const makers = (net: Net): Net[] => wiring.makersOf(net);
  const computing = range(cells.length).filter((net) => !isWiring(cells[net]));
  return components(cells.length, computing, makers).map((nets) => {
    const alone = nets.length === 1 && !makers(nets[0]).includes(nets[0]);
    return alone ? { net: nets[0] } : { tangle: nets, bits: untangle(cells, wiring, nets) };
  });
}

/** Throws a CircuitError if a flat module has a combinational loop. */
export function checkForLoops({ cells }: Module): void {
  const wiring = new Wiring(cells);
  cells.forEach((_, net) => wiring.runsOf(net));
  evaluationOrder(cells, wiring);
}

function untangle(cells: readonly Cell[], wiring: Wiring, nets: readonly Net[]): Bit[] {
  const bitsOf = ({ net, low, width }: Run): Bit[] =>
    range(width).map((index) => wiring.bit(net, low + index));
  const members = new Set(nets.flatMap((net) => bitsOf({ net, low: 0, width: cells[net].width })));
  const operands = (bit: Bit): Bit[] => {
    const { net, index } = wiring.locate(bit);
    return operandsOfBit(cells, net, index).flatMap(bitsOf);
  };
  const makers = (bit: Bit): Bit[] =>
    operands(bit)
      .map((operand) => wiring.origin(operand))
      .filter((origin) => members.has(origin));
  // The names that help a reader are mostly on the wires between the cells.
  const withWires = (bit: Bit, next: Bit): Bit[] =>
    wiring.copiesFrom(operands(bit).find((operand) => wiring.origin(operand) === next) ?? next);
  return postorder(members, makers, (loop) =>
    wiring.failOnLoop(loop.flatMap((bit, place) => withWires(bit, loop[(place + 1) % loop.length]))),
  );
}
