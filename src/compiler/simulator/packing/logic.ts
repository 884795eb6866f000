import type { Cell, Module, Net } from '../../hdl/netlist.ts';
import { evaluationOrder } from '../graph/evaluationOrder.ts';
import { range } from '../graph/graph.ts';
import { Wiring } from '../graph/wiring.ts';

/** One bit of a cell that computes something. */
export interface Place {
  readonly net: Net;
  readonly index: number;
}

/** Packing takes a word operation for each bit, so it pays only on narrow cells. */
const NARROW = 12;
const TABLE_INDEX_BITS = 4;
const packableOps = new Set<Cell['op']>([
  'not',
  'and',
  'or',
  'xor',
  'mux',
  'any',
  'all',
  'parity',
  'eq',
  'register',
]);

/** A flat module with its wiring seen through. */
export class Logic {
  readonly cells: readonly Cell[];
  /** The cells that compute, each after its operands unless they are in a tangle. */
  readonly order: Net[] = [];
  private readonly wiring: Wiring;
  private readonly shapes = new Map<Net, string>();

  constructor(private readonly flat: Module) {
    this.cells = flat.cells;
    this.wiring = new Wiring(flat.cells);
    for (const step of evaluationOrder(flat.cells, this.wiring)) {
      for (const net of 'net' in step ? [step.net] : step.tangle) this.order.push(net);
      if ('net' in step) this.noteShape(step.net);
    }
  }

  /** Cells of one shape can share word operations. Undefined for a cell that cannot be packed. */
  shapeOf(net: Net): string | undefined {
    return this.shapes.get(net);
  }

  placesOf(net: Net): Place[] {
    return this.wiring
      .runsOf(net)
      .flatMap((run) => range(run.width).map((bit) => ({ net: run.net, index: run.low + bit })));
  }

  /** The bits of all of a cell's args, in a row. */
  operandsOf(net: Net): Place[] {
    return this.cells[net].args.flatMap((arg) => this.placesOf(arg));
  }

  /** The cells that must be computed before this one. */
  makersOf(net: Net): Net[] {
    return this.wiring.makersOf(net);
  }

  constantAt({ net, index }: Place): boolean | undefined {
    const cell = this.cells[net];
    return cell.op === 'const' ? ((cell.value >> BigInt(index)) & 1n) === 1n : undefined;
  }

  /** The entries of a table, or of a memory that nothing writes. */
  tableOf(net: Net): readonly bigint[] | undefined {
    const cell = this.cells[net];
    if (cell.op !== 'memoryRead') return cell.op === 'table' ? cell.values : undefined;
    const { writes, contents, depth } = this.flat.memories[cell.memory];
    return writes.length === 0 ? contents.slice(0, depth) : undefined;
  }

  private noteShape(net: Net): void {
    const { op, width, args } = this.cells[net];
    const widths = [width, ...args.map((arg) => this.cells[arg].width)];
    const packable = packableOps.has(op) || (widths[1] <= TABLE_INDEX_BITS && this.tableOf(net));
    if (packable && Math.max(...widths) <= NARROW) this.shapes.set(net, `${op} ${widths.join()}`);
  }
}
