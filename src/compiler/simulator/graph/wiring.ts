import type { Cell, Net } from '../../hdl/netlist.ts';
import { CircuitError } from '../circuitError.ts';
import { range } from './graph.ts';

/** One bit of one cell, numbered through the whole circuit. */
export type Bit = number;

/** Neighbouring bits of a cell that computes something. */
export interface Run {
  readonly net: Net;
  readonly low: number;
  readonly width: number;
}

const NAMES_IN_A_LOOP = 12;

export function isWiring({ op }: Cell): boolean {
  return op === 'wire' || op === 'slice' || op === 'concat' || op === 'signExtend';
}

/** Follows each bit through wires, slices and concats to the cell that makes it. */
export class Wiring {
  private readonly firstBit: Int32Array;
  private readonly owner: Int32Array;
  /** The bit that each one copies, or itself. */
  private readonly copied: Int32Array;
  /** Where following `copied` ends; -1 until that is known. */
  private readonly origins: Int32Array;
  private readonly runs: (Run[] | undefined)[];

  constructor(private readonly cells: readonly Cell[]) {
    let total = 0;
    this.firstBit = Int32Array.from(cells, ({ width }) => (total += width) - width);
    this.owner = new Int32Array(total);
    this.copied = new Int32Array(total);
    this.origins = new Int32Array(total).fill(-1);
    this.runs = cells.map(() => undefined);
    cells.forEach((cell, net) => this.connect(cell, net));
  }

  bit(net: Net, index: number): Bit {
    return this.firstBit[net] + index;
  }

  locate(bit: Bit): { net: Net; index: number } {
    const net = this.owner[bit];
    return { net, index: bit - this.firstBit[net] };
  }

  origin(start: Bit): Bit {
    const { copied, origins } = this;
    let end = start;
    for (let steps = 0; origins[end] < 0 && copied[end] !== end; steps++) {
      if (steps > copied.length) this.failOnLoop([end, ...this.copiesFrom(copied[end], end)]);
      end = copied[end];
    }
    const origin = origins[end] < 0 ? end : origins[end];
    for (let bit = start; origins[bit] < 0; bit = copied[bit]) origins[bit] = origin;
    return origin;
  }

  /** What a net is made of, least significant first. */
  runsOf(net: Net): Run[] {
    return (this.runs[net] ??= this.findRuns(net));
  }

  /** The cells that must be computed before this one. */
  makersOf(net: Net): Net[] {
    const { op, args } = this.cells[net];
    const makers: Net[] = [];
    if (op !== 'register') for (const arg of args) for (const run of this.runsOf(arg)) makers.push(run.net);
    return makers;
  }

  /** The bits from `from` on through what each copies, up to the origin or to just before `stop`. */
  copiesFrom(from: Bit, stop?: Bit): Bit[] {
    const bits: Bit[] = [];
    for (let bit = from; bit !== stop && bit !== bits.at(-1); bit = this.copied[bit]) bits.push(bit);
    return bits;
  }

  /** Each bit of `loop` depends on the next, and the last on the first. */
  failOnLoop(loop: readonly Bit[]): never {
    const places = loop.map((bit) => this.locate(bit)).reverse();
    const direct = loop.flatMap((bit) => this.nameOf(bit) ?? []).reverse();
    const names = direct.length > 0 ? direct : loop.flatMap((bit) => this.aliasOf(bit) ?? []).reverse();
    const shown = names.length > NAMES_IN_A_LOOP ? [...names.slice(0, NAMES_IN_A_LOOP), '...'] : names;
    const route = names.length > 0 ? [...shown, names[0]].join(' -> ') : 'among signals without names';
    const sourced = places.map(({ net }) => this.cells[net]).filter(({ source }) => source);
    const source = (sourced.find((cell) => !isWiring(cell)) ?? sourced.at(0))?.source;
    throw new CircuitError(`${source ? `${source.file}:${source.line}: ` : ''}combinational loop: ${route}`);
  }

  private nameOf(bit: Bit): string | undefined {
    const { net, index } = this.locate(bit);
    const { name, width } = this.cells[net];
    return name !== undefined && width > 1 ? `${name}[${index}]` : name;
  }

  /** The name of a bit that copies this one, such as its place in a bus. */
  private aliasOf(bit: Bit): string | undefined {
    const copy = this.origins.findIndex(
      (origin, other) => origin === bit && this.nameOf(other) !== undefined,
    );
    return copy < 0 ? undefined : this.nameOf(copy);
  }

  private connect(cell: Cell, net: Net): void {
    const { firstBit, copied } = this;
    const first = firstBit[net];
    this.owner.fill(net, first, first + cell.width);
    if (cell.op === 'concat') {
      let bit = first;
      for (const part of cell.args) {
        for (const index of range(this.cells[part].width)) copied[bit++] = firstBit[part] + index;
      }
      return;
    }
    const from = isWiring(cell) ? cell.args[0] : net;
    const low = cell.op === 'slice' ? cell.low : 0;
    const top = this.cells[from].width - 1;
    for (let index = 0; index < cell.width; index++) {
      copied[first + index] = firstBit[from] + Math.min(low + index, top);
    }
  }

  private findRuns(net: Net): Run[] {
    const { width } = this.cells[net];
    if (!isWiring(this.cells[net])) return [{ net, low: 0, width }];
    const runs: { net: Net; low: number; width: number }[] = [];
    for (let position = 0; position < width; position++) {
      const { net: maker, index } = this.locate(this.origin(this.bit(net, position)));
      const last = runs.at(-1);
      if (last?.net === maker && last.low + last.width === index) last.width++;
      else runs.push({ net: maker, low: index, width: 1 });
    }
    return runs;
  }
}
