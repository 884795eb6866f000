/** A body's cells in the forms that Verilog has for them. Nets keep their numbers, and new cells come last. */
import type { Cell, Memory, Net } from '../hdl/netlist.ts';
import { bitsFor } from '../hdl/node.ts';

export type Form =
  | Cell
  /** `[bus, start]`: `width` bits of the bus, which reaches past every start. */
  | (Omit<Cell, 'op'> & { readonly op: 'select' })
  /** No args. A variable that a combinational process assigns. */
  | (Omit<Cell, 'op'> & { readonly op: 'variable' });

/** A table with an index this wide is written whole, with zeros after its last entry. */
export const SMALL_INDEX_BITS = 6;

const BITWISE = new Set(['not', 'and', 'or', 'xor']);
const CARRYING = new Set(['add', 'sub', 'mul']);

export class Forms {
  readonly cells: Form[];

  readonly #isPrivate: (net: Net) => boolean;

  /** `alsoRead` has a net for each time that something other than a cell reads it. */
  constructor(cells: readonly Cell[], alsoRead: readonly Net[]) {
    this.cells = [...cells];
    const readers = new Int32Array(cells.length);
    for (const net of [...cells.flatMap(({ args }) => args), ...alsoRead]) readers[net]++;
    this.#isPrivate = (net) => readers[net] === 1 && cells[net].name === undefined;
    cells.forEach((cell, net) => {
      if (cell.op === 'slice') this.cells[net] = this.#asSelect(cell, cells) ?? this.#narrowed(cell);
      if (cell.op === 'table') this.cells[net] = this.#withNarrowIndex(cell);
    });
  }

  add(cell: Form): Net {
    return this.cells.push(cell) - 1;
  }

  /** Each write port gets a process of its own, so one that a later port overrules must stand back. */
  withoutCollisions({ writes }: Memory): Memory['writes'] {
    const bit = (op: 'and' | 'eq' | 'not', ...args: Net[]): Net => this.add({ op, width: 1, args });
    return writes.map((write, port) => {
      const spared = (later: typeof write): Net =>
        bit('not', bit('and', later.enable, bit('eq', later.address, write.address)));
      const enable = writes
        .slice(port + 1)
        .reduce((rest, later) => bit('and', rest, spared(later)), write.enable);
      return { ...write, enable };
    });
  }

  /** Bits of a shifted bus are a part-select, unless some of them could lie past its end. */
  #asSelect({ args, low, width }: Cell & { op: 'slice' }, cells: readonly Cell[]): Form | undefined {
    if (cells[args[0]].op !== 'shr') return undefined;
    const [bus, amount] = cells[args[0]].args;
    if (cells[bus].width !== 2 ** cells[amount].width) return undefined;
    if (low + width === 1) return { op: 'select', width, args: [bus, amount] };
    const [first, ...index] = cells[amount].op === 'concat' ? cells[amount].args : [amount];
    const offset = cells[first];
    if (offset.op !== 'const' || Number(offset.value) + low + width > 2 ** offset.width) return undefined;
    const within = this.add({
      op: 'const',
      value: offset.value + BigInt(low),
      width: offset.width,
      args: [],
    });
    const start = this.add({ op: 'concat', width: cells[amount].width, args: [within, ...index] });
    return { op: 'select', width, args: [bus, start] };
  }

  /** Verilog can only slice a name, so a value that nothing else reads is worked out in just the bits that are wanted. */
  #narrowed(slice: Cell & { op: 'slice' }): Form {
    const { low, width } = slice;
    const whole = this.cells[slice.args[0]];
    const part = (net: Net, from: number = low, size: number = width): Net => {
      if (size === this.cells[net].width) return net;
      return this.add(this.#narrowed({ op: 'slice', low: from, width: size, args: [net] }));
    };
    if (whole.op === 'const')
      return { op: 'const', value: BigInt.asUintN(width, whole.value >> BigInt(low)), width, args: [] };
    if (whole.op === 'slice') return { ...whole, low: whole.low + low, width };
    if (whole.op === 'concat' && whole.name === undefined) {
      let end = 0;
      const parts = whole.args.flatMap((arg) => {
        const start = (end += this.cells[arg].width) - this.cells[arg].width;
        const [from, to] = [Math.max(low, start), Math.min(low + width, end)];
        return from < to ? part(arg, from - start, to - from) : [];
      });
      return { op: 'concat', width, args: parts };
    }
    if (!this.#isPrivate(slice.args[0])) return slice;
    if (whole.op === 'mux')
      return { op: 'mux', width, args: [whole.args[0], ...whole.args.slice(1).map((arg) => part(arg))] };
    const keepsPlaces = BITWISE.has(whole.op) || (low === 0 && CARRYING.has(whole.op));
    return keepsPlaces ? { ...whole, width, args: whole.args.map((arg) => part(arg)) } : slice;
  }

  /** Verilator works out an index such as `a - a`, and would then warn that nothing reads `a`. */
  #cancelsOut(net: Net): boolean {
    const plain = (each: Net): Net => {
      const { op, args } = this.cells[each];
      return (op === 'and' || op === 'or') && args.every((arg) => arg === args[0]) ? plain(args[0]) : each;
    };
    const { op, args } = this.cells[net];
    return (op === 'sub' || op === 'xor') && args.length === 2 && plain(args[0]) === plain(args[1]);
  }

  #withNarrowIndex(table: Cell & { op: 'table' }): Form {
    const { width, args } = table;
    if (this.#cancelsOut(args[0])) return { ...table, op: 'const', value: table.values[0], args: [] };
    const [has, needs] = [this.cells[args[0]].width, Math.max(bitsFor(table.values.length - 1), 1)];
    if (has <= Math.max(needs, SMALL_INDEX_BITS)) return table;
    const high = this.add({ op: 'slice', low: needs, width: has - needs, args });
    const isPastEnd = this.add({ op: 'any', width: 1, args: [high] });
    const entry = this.add({ ...table, args: [this.add({ op: 'slice', low: 0, width: needs, args })] });
    return {
      op: 'mux',
      width,
      args: [isPastEnd, this.add({ op: 'const', value: 0n, width, args: [] }), entry],
    };
  }
}
