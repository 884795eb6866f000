import type { Cell, Module, Net } from '../../hdl/netlist.ts';
import { CircuitError } from '../circuitError.ts';
import { operate } from './anyWidth.ts';
import { Builder } from './builder.ts';
import { evaluationOrder, operandsOfBit } from './evaluationOrder.ts';
import { type Graph, type NamedValue, type NodeId, ones, range, type Register, WORD } from './graph.ts';
import { withoutDeadState } from './graph.ts';
import { Storages } from './storages.ts';
import { type Bit, type Run, Wiring } from './wiring.ts';

export type Observed = 'ports' | 'all' | readonly string[];

/** Turns a flat module into the simulator's graph. */
export function lower(flat: Module, observe: Observed): Graph {
  const lowering = new Lowering(flat);
  const inputs = new Map(
    flat.ports.filter((port) => port.direction === 'input').map((port) => [port.name, port.net]),
  );
  const outputs = [...observedNets(flat, observe)].filter(([path]) => !inputs.has(path));
  return withoutDeadState({
    nodes: lowering.builder.nodes,
    registers: flat.cells.flatMap((_, net) => lowering.registersOf(net)),
    memories: lowering.storages.finish((net) => lowering.valueOf(net)),
    inputs: [...inputs].map(([path, net]) => lowering.named(path, net)),
    outputs: outputs.map(([path, net]) => lowering.named(path, net)),
  });
}

function observedNets({ cells, ports }: Module, observe: Observed): Map<string, Net> {
  const portNets = ports.map(({ name, net }): [string, Net] => [name, net]);
  if (observe === 'ports' || observe.length === 0) return new Map(portNets);
  const cellNets = cells.flatMap(({ name }, net): [string, Net][] =>
    name === undefined ? [] : [[name, net]],
  );
  const all = new Map([...cellNets, ...portNets]);
  if (observe === 'all') return all;
  const chosen = observe.map((path): [string, Net] => {
    const net = all.get(path);
    if (net === undefined) throw new CircuitError(`The circuit has no signal ${path}.`);
    return [path, net];
  });
  return new Map([...portNets, ...chosen]);
}

class Lowering {
  readonly builder = new Builder();
  readonly storages: Storages;
  private readonly cells: readonly Cell[];
  private readonly wiring: Wiring;
  private readonly values: (NodeId | undefined)[];
  /** The bits of tangled cells, which are made one at a time. */
  private readonly looseBits = new Map<Bit, NodeId>();

  constructor({ cells, memories }: Module) {
    this.cells = cells;
    this.storages = new Storages(this.builder, memories);
    this.wiring = new Wiring(cells);
    this.values = cells.map(() => undefined);
    for (const step of evaluationOrder(cells, this.wiring)) {
      if ('net' in step) {
        const cell = cells[step.net];
        const args = cell.op === 'register' ? [] : cell.args.map((arg) => this.valueOf(arg));
        this.values[step.net] = this.compute(cell, args);
        continue;
      }
      for (const bit of step.bits) this.looseBits.set(bit, this.computeBit(bit));
      for (const net of step.tangle) this.values[net] = this.gather({ net, low: 0, width: cells[net].width });
    }
  }

  valueOf(net: Net): NodeId {
    const b = this.builder;
    return (this.values[net] ??= b.concat(
      this.wiring.runsOf(net).map((run) => b.slice(this.valueOf(run.net), run.low, run.width)),
    ));
  }

  named(path: string, net: Net): NamedValue {
    return { path, width: this.cells[net].width, words: this.builder.split(this.valueOf(net)) };
  }

  registersOf(net: Net): Register[] {
    const cell = this.cells[net];
    if (cell.op !== 'register') return [];
    const nexts = this.builder.split(this.valueOf(cell.args[0]));
    return this.builder.split(this.valueOf(net)).map((node, word) => {
      const initial = ((cell.initial ?? 0n) >> BigInt(word * WORD)) & ones(this.builder.widthOf(node));
      return { node, next: nexts[word], initial };
    });
  }

  private compute(cell: Cell, args: readonly NodeId[]): NodeId {
    const b = this.builder;
    switch (cell.op) {
      case 'const':
        return b.constant(cell.value, cell.width);
      case 'input':
      case 'register':
        return b.byWords(cell.width, (_, width) => b.source(cell.op, width));
      case 'table':
        return this.storages.lookUp(cell.values, cell.width, args[0]);
      case 'memoryRead':
        return this.storages.read(cell.memory, args[0]);
      case 'wire':
      case 'slice':
      case 'concat':
      case 'signExtend':
      case 'instanceOutput':
      case 'link':
        throw new Error(`A ${cell.op} cell computes nothing.`);
      default:
        return operate(b, cell.op, args);
    }
  }

  private computeBit(bit: Bit): NodeId {
    const { net, index } = this.wiring.locate(bit);
    const operands = operandsOfBit(this.cells, net, index).map((run) => this.gather(run));
    const result = this.compute(this.cells[net], operands);
    return this.builder.slice(result, Math.min(index, this.builder.widthOf(result) - 1), 1);
  }

  /** Some bits of a net, whose other bits may not be made yet. */
  private gather({ net, low, width }: Run): NodeId {
    const bits = range(width).map((offset) => {
      const origin = this.wiring.origin(this.wiring.bit(net, low + offset));
      const maker = this.wiring.locate(origin);
      return this.looseBits.get(origin) ?? this.builder.slice(this.valueOf(maker.net), maker.index, 1);
    });
    return this.builder.concat(bits);
  }
}
