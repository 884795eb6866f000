/** The places where a fault may be planted: the live logic of a flat circuit, bit by bit. */
import type { Module, Net } from '../../../compiler/hdl/netlist.ts';
import { operandsOfBit } from '../../../compiler/simulator/graph/evaluationOrder.ts';
import { range } from '../../../compiler/simulator/graph/graph.ts';
import { type Bit, type Run, Wiring } from '../../../compiler/simulator/graph/wiring.ts';
import { Folding } from './folding.ts';

/** One bit of the output of an operator, a register or a memory. */
export interface Site {
  readonly net: Net;
  readonly index: number;
}

class LiveLogic {
  private readonly wiring: Wiring;
  private readonly folding: Folding;

  constructor(private readonly flat: Module) {
    this.wiring = new Wiring(flat.cells);
    this.folding = new Folding(flat);
  }

  sites(): Site[] {
    const outputs = this.flat.ports.filter(({ direction }) => direction === 'output');
    const reached = new Set(outputs.flatMap(({ net }) => this.makersOf(this.whole(net))));
    const sites: Site[] = [];
    for (const bit of reached) {
      const site = this.wiring.locate(bit);
      if (this.flat.cells[site.net].op === 'input' || this.constantOf(bit) !== undefined) continue;
      const operands = this.operandsOf(site).flatMap((run) => this.makersOf(run));
      const copied = this.copiedOperand(bit, operands);
      if (copied === undefined) sites.push(site);
      for (const operand of copied === undefined ? operands : [copied]) reached.add(operand);
    }
    return sites.sort((a, b) => a.net - b.net || a.index - b.index);
  }

  private whole(net: Net): Run {
    return { net, low: 0, width: this.flat.cells[net].width };
  }

  private makersOf({ net, low, width }: Run): Bit[] {
    return range(width).map((offset) => this.wiring.origin(this.wiring.bit(net, low + offset)));
  }

  private constantOf(bit: Bit): boolean | undefined {
    const { net, index } = this.wiring.locate(bit);
    return this.folding.constantOf(net, index);
  }

  private gateOf(bit: Bit): number | undefined {
    const { net, index } = this.wiring.locate(bit);
    return this.folding.gateOf(net, index);
  }

  private operandsOf({ net, index }: Site): Run[] {
    const cell = this.flat.cells[net];
    const sameBit = (of: Net): Run => ({ net: of, low: index, width: 1 });
    if (cell.op === 'register') return [sameBit(cell.args[0])];
    const operands = operandsOfBit(this.flat.cells, net, index);
    if (cell.op !== 'memoryRead') return operands;
    const written = this.flat.memories[cell.memory].writes.flatMap(({ enable, address, data, mask }) => [
      this.whole(enable),
      this.whole(address),
      ...[data, mask ?? data].map(sameBit),
    ]);
    return [...operands, ...written];
  }

  /** The operand that a bit merely passes on, as `x | 0` does. */
  private copiedOperand(bit: Bit, operands: readonly Bit[]): Bit | undefined {
    const { op } = this.flat.cells[this.wiring.locate(bit).net];
    if (op === 'register' || op === 'memoryRead') return undefined;
    const select = op === 'mux' ? this.constantOf(operands[0]) : undefined;
    if (select !== undefined) return operands[select ? 1 : 2];
    const gate = this.gateOf(bit);
    return operands.find((operand) => this.gateOf(operand) === gate);
  }
}

/** Every such bit that an output depends on, unless it is constant or folds to a wire. */
export function liveSites(flat: Module): Site[] {
  return new LiveLogic(flat).sites();
}
