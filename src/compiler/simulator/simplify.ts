/**
 * Verilog writes a table, or a loop's own part of a bus, as a part-select, which reaches us as sums and shifts. This
 * makes tables and wiring of them again, before packing looks for cells that are alike.
 */
import type { Cell, Module, Net } from '../hdl/netlist.ts';
import { range } from './graph/graph.ts';

const WIDEST_INDEX = 8;

class Simplifier {
  readonly cells: Cell[];
  private readonly registers = new Map<string, Net>();

  constructor(cells: readonly Cell[]) {
    this.cells = [...cells];
  }

  /** Puts what `rewrite` gives, if anything, in the place of each cell of one kind. */
  rewriteEach(op: Cell['op'], rewrite: (cell: Cell, net: Net) => Cell | undefined): void {
    this.cells.forEach((cell, net) => {
      const simpler = cell.op === op ? rewrite(cell, net) : undefined;
      if (simpler) this.cells[net] = { ...simpler, name: cell.name, source: cell.source };
    });
  }

  withoutZero({ width, args: [a, b] }: Cell): Cell | undefined {
    return this.constantOf(b) === 0n ? { op: 'wire', width, args: [a] } : undefined;
  }

  decided({ width, args: [select, whenOne, whenZero] }: Cell): Cell | undefined {
    const choice = this.bitOf(select, 0);
    return choice === undefined ? undefined : { op: 'wire', width, args: [choice ? whenOne : whenZero] };
  }

  /** Modules that each delay one signal hold the same value, and what they do with it may then be shared too. */
  sharedRegister(register: Cell, net: Net): Cell | undefined {
    if (register.op !== 'register') return undefined;
    const key = `${this.behind(register.args[0])} ${register.initial ?? 0n}`;
    const first = this.registers.get(key) ?? net;
    this.registers.set(key, first);
    return first === net ? undefined : { op: 'wire', width: register.width, args: [first] };
  }

  /** For a slice of a shift: plain wiring if the amount is constant, and a table if the value is. */
  selection(slice: Cell): Cell | undefined {
    const shift = this.cells[this.behind(slice.args[0])];
    if (slice.op !== 'slice' || shift.op !== 'shr') return undefined;
    const [value, amount] = shift.args;
    const { low, width } = slice;
    const bits = range(this.cells[amount].width).map((index) => this.bitOf(amount, index));
    const offset = bits.reduce((sum, bit, place) => sum + (bit ? 2 ** place : 0), low);
    const places = bits.flatMap((bit, place) => (bit === undefined ? place : []));
    if (places.length === 0)
      return offset + width <= shift.width ? { op: 'slice', low: offset, width, args: [value] } : undefined;
    const whole = places.length <= WIDEST_INDEX ? this.constantOf(value) : undefined;
    if (whole === undefined) return undefined;
    const values = range(2 ** places.length).map((entry) => {
      const start = places.reduce((sum, place, bit) => sum + ((entry >> bit) & 1) * 2 ** place, offset);
      return start < shift.width ? BigInt.asUintN(width, whole >> BigInt(start)) : 0n;
    });
    const args = places.map((place) => this.add({ op: 'slice', low: place, width: 1, args: [amount] }));
    return { op: 'table', values, width, args: [this.add({ op: 'concat', width: places.length, args })] };
  }

  private add(cell: Cell): Net {
    return this.cells.push(cell) - 1;
  }

  /** A loop of wires is reported later, and must not hang this. */
  private behind(start: Net): Net {
    let net = start;
    for (let steps = 0; this.cells[net].op === 'wire' && steps < this.cells.length; steps++)
      net = this.cells[net].args[0];
    return net;
  }

  private bitOf(start: Net, place: number): boolean | undefined {
    let [net, index] = [start, place];
    for (let steps = 0; steps < this.cells.length; steps++) {
      const cell = this.cells[net];
      if (cell.op === 'const') return ((cell.value >> BigInt(index)) & 1n) === 1n;
      if (cell.op !== 'wire' && cell.op !== 'slice' && cell.op !== 'concat' && cell.op !== 'signExtend')
        break;
      if (cell.op === 'slice') index += cell.low;
      let part = 0;
      while (part + 1 < cell.args.length && index >= this.cells[cell.args[part]].width)
        index -= this.cells[cell.args[part++]].width;
      net = cell.args[part];
      index = Math.min(index, this.cells[net].width - 1);
    }
    return undefined;
  }

  private constantOf(net: Net): bigint | undefined {
    const cell = this.cells[this.behind(net)];
    if (cell.op === 'const') return cell.value;
    let value = 0n;
    for (let index = 0; index < cell.width; index++) {
      const bit = this.bitOf(net, index);
      if (bit === undefined) return undefined;
      if (bit) value |= 1n << BigInt(index);
    }
    return value;
  }
}

export function simplified(flat: Module): Module {
  const simplifier = new Simplifier(flat.cells);
  simplifier.rewriteEach('add', (cell) => simplifier.withoutZero(cell));
  simplifier.rewriteEach('mux', (cell) => simplifier.decided(cell));
  simplifier.rewriteEach('slice', (cell) => simplifier.selection(cell));
  simplifier.rewriteEach('register', (cell, net) => simplifier.sharedRegister(cell, net));
  return { ...flat, cells: simplifier.cells };
}
