import type { Cell, Net, Operation, SourceLocation } from '../../hdl/netlist.ts';
import { constantValue, type JsonBit } from '../yosysJson.ts';

/** The operations that have no field but `op`. */
type PlainOp = Exclude<Operation['op'], 'const' | 'slice' | 'table' | 'memoryRead' | 'instanceOutput'>;

interface Driver {
  readonly net: Net;
  readonly index: number;
}

/** The cells of a module as they are made, and which of them drives each of Yosys's bits. */
export class CellList {
  readonly cells: Cell[] = [];
  /** Given to the cells made from now on. */
  source: SourceLocation | undefined;
  private readonly drivers = new Map<JsonBit, Driver>();
  private readonly gathered = new Map<string, Net>();

  add(operation: Operation | PlainOp, width: number, args: readonly Net[], name?: string): Net {
    const fields = typeof operation === 'string' ? { op: operation } : operation;
    return this.cells.push({ ...fields, width, args, name, source: this.source }) - 1;
  }

  /** Makes `net` the driver of these bits, and gives one that already had a driver, if any. */
  drive(bits: readonly JsonBit[], net: Net): JsonBit | undefined {
    return bits.find((bit, index) => {
      if (typeof bit !== 'number' || this.drivers.has(bit)) return true;
      this.drivers.set(bit, { net, index });
      return false;
    });
  }

  /** Gives args to a cell that was added before they were known. */
  connect(net: Net, ...args: Net[]): void {
    this.cells[net] = { ...this.cells[net], args };
  }

  /** Names a value: the cell itself if it is storage or a wire that has no name yet, or else a new wire. */
  name(net: Net, name: string): Net {
    const cell = this.cells[net];
    const nameable = cell.name === undefined && ['wire', 'register', 'instanceOutput'].includes(cell.op);
    if (!nameable) return this.add('wire', cell.width, [net], name);
    this.cells[net] = { ...cell, name };
    return net;
  }

  /** These bits as one value. Those that nothing drives are zero, and no bits at all are one zero. */
  gather(bits: readonly JsonBit[]): Net {
    const key = bits.join();
    const net = this.gathered.get(key) ?? this.concat(this.runsOf(bits));
    this.gathered.set(key, net);
    return net;
  }

  widthOf(net: Net): number {
    return this.cells[net].width;
  }

  constant(value: bigint, width: number): Net {
    return this.add({ op: 'const', value: BigInt.asUintN(width, value) }, width, []);
  }

  slice(net: Net, low: number, width: number): Net {
    return width === this.widthOf(net) ? net : this.add({ op: 'slice', low }, width, [net]);
  }

  concat(parts: readonly Net[]): Net {
    if (parts.length <= 1) return parts.at(0) ?? this.constant(0n, 1);
    return this.add(
      'concat',
      parts.reduce((width, part) => width + this.widthOf(part), 0),
      parts,
    );
  }

  resize(net: Net, width: number, signed = false): Net {
    const missing = width - this.widthOf(net);
    if (missing <= 0) return this.slice(net, 0, width);
    return signed ? this.add('signExtend', width, [net]) : this.concat([net, this.constant(0n, missing)]);
  }

  /** An operation whose result is as wide as its first operand. */
  word(op: PlainOp, ...args: Net[]): Net {
    return this.add(op, this.widthOf(args[0]), args);
  }

  bit(op: PlainOp, ...args: Net[]): Net {
    return this.add(op, 1, args);
  }

  mux(select: Net, whenOne: Net, whenZero: Net): Net {
    return this.add('mux', this.widthOf(whenOne), [select, whenOne, whenZero]);
  }

  negate(net: Net): Net {
    return this.word('sub', this.constant(0n, this.widthOf(net)), net);
  }

  sign(net: Net): Net {
    return this.slice(net, this.widthOf(net) - 1, 1);
  }

  private runsOf(bits: readonly JsonBit[]): Net[] {
    const runs: Net[] = [];
    for (let start = 0, end = 1; start < bits.length; start = end++) {
      const first = this.drivers.get(bits[start]);
      const continues = (next: Driver | undefined): boolean =>
        first ? next?.net === first.net && next.index === first.index + end - start : !next;
      while (end < bits.length && continues(this.drivers.get(bits[end]))) end++;
      const width = end - start;
      runs.push(
        first
          ? this.slice(first.net, first.index, width)
          : this.constant(constantValue(bits.slice(start, end)), width),
      );
    }
    return runs;
  }
}
