/**
 * 128 copies of a circuit, a gate at a time: each bit of a vector belongs to one copy. Settling runs only the
 * gates behind the observed signals, and the clock runs the rest, so most gates run once a cycle however a
 * driver mixes peeks and pokes.
 */
import { tooMuchMemory } from '../circuitError.ts';
import { finishProgram } from '../finishProgram.ts';
import { type Graph, type NamedValue, type Node, type NodeId, type Register } from '../graph/graph.ts';
import { chunks, groupBy } from '../graph/lists.ts';
import type { Program, SignalLayout } from '../program.ts';
import { Assembly } from '../../wasm/assembly.ts';
import { type Code, type Instruction, V128 } from '../../wasm/code.ts';
import { clockedReads } from './clockedReads.ts';
import { gateOrder } from './gateOrder.ts';
import { joinMemories } from './joinMemories.ts';
import { LaneMemory, type Port } from './laneMemory.ts';
import { LANES, PLANE, Transposer } from './planes.ts';
import { toGates } from './toGates.ts';
import { ValuePlanes } from './valuePlanes.ts';
import { type Plan, planRegisters } from './vectorRegisters.ts';

/** In longer functions, the optimiser spills more than the calls cost. */
const GATES_A_FUNCTION = 1000;

const instructions: Partial<Record<Node['op'], Instruction>> = {
  not: 'v128.not',
  and: 'v128.and',
  andNot: 'v128.andnot',
  or: 'v128.or',
  xor: 'v128.xor',
  mux: 'v128.bitselect',
};

/** A plane that must hold a gate's value. */
interface Copy {
  readonly id: NodeId;
  readonly to: number;
}

/** Computing a gate or a read, or else copying a value: `to` a plane, or as the next value of a `register`. */
interface Task {
  readonly id: NodeId;
  readonly to?: number;
  readonly register?: Register;
}

function isCopy({ to, register }: Task): boolean {
  return to !== undefined || register !== undefined;
}

export function compileManyLanes(graph: Graph): Program {
  return new ManyLaneCompiler(toGates(joinMemories(graph))).compile();
}

function copies(ids: readonly NodeId[], base: number): Copy[] {
  return ids.map((id, bit) => ({ id, to: base + bit * PLANE }));
}

class ManyLaneCompiler {
  private readonly assembly = new Assembly(tooMuchMemory);
  /** A plane that is only ever written, to pin gates. */
  private readonly sink = this.assembly.allocate(PLANE);
  private readonly signals = new Map<string, SignalLayout>();
  private readonly memories: LaneMemory[];
  private readonly readPorts = new Map<NodeId, Port>();
  private readonly scheduled = new Set<NodeId>();
  private readonly values: ValuePlanes;

  constructor(private readonly graph: Graph) {
    this.values = new ValuePlanes(this.assembly, graph.nodes);
    const transposer = new Transposer(this.assembly);
    this.memories = graph.memories.map((memory) => new LaneMemory(this.assembly, transposer, memory));
  }

  compile(): Program {
    const { assembly, graph } = this;
    const reads = clockedReads(graph).map((read) => {
      const port = this.memories[graph.nodes[read.row].memory ?? 0].addReadPort(read.enable?.when);
      for (const { register, low } of read.bits)
        this.values.homes.set(register.node, port.data + low * PLANE);
      return { read, port };
    });
    const updates = graph.registers
      .filter(({ node }) => !this.values.homes.has(node))
      .map((register): Task => ({ id: register.next, register }));
    for (const input of graph.inputs)
      for (const { id, to } of this.expose(input, true)) this.values.homes.set(id, to);
    const writes = graph.memories.flatMap((memory, index) =>
      memory.writes.map((write) => ({
        write,
        port: this.memories[index].addWritePort(write.mask.length > 0),
      })),
    );
    const observing = this.schedule(graph.outputs.flatMap((output) => this.expose(output, false)));
    const advancing = this.schedule([
      ...updates,
      ...reads.flatMap(({ read: { row, enable }, port }) => [
        ...copies(graph.nodes[row].args, port.address),
        ...copies(enable ? [enable.id] : [], port.enable),
      ]),
      ...writes.flatMap(({ write, port }) => [
        ...copies([write.enable], port.enable),
        ...copies(write.address, port.address),
        ...copies(write.data, port.data),
        ...copies(write.mask, port.mask),
      ]),
    ]);
    const batches = [...observing, ...advancing];
    const plans = this.plan(batches);
    const finishUpdates = this.values.placeRegisters(batches.flat().map(({ register }) => register));
    const functions = this.defineFunctions(batches, plans);
    const settle = assembly.define((code) => {
      for (const index of functions.slice(0, observing.length)) code.call(index);
    });
    const clock = assembly.define((code) => {
      for (const index of functions.slice(observing.length)) code.call(index);
      for (const { port } of [...reads, ...writes]) port.emit(code);
      finishUpdates(code);
    });
    return finishProgram(assembly, LANES, { settle, clock }, this.signals);
  }

  private expose({ path, width, words }: NamedValue, input: boolean): Copy[] {
    const address = this.assembly.allocate(PLANE * width);
    this.signals.set(path, { address, width, input });
    return copies(words, address);
  }

  /** The tasks that these copies still need, in batches of one function each. */
  private schedule(wanted: readonly Task[]): Task[][] {
    const order = gateOrder(
      this.graph.nodes,
      wanted.map(({ id }) => id),
      this.scheduled,
    );
    for (const id of order) this.scheduled.add(id);
    const computedHere = new Set(order);
    const copiesOf = groupBy(wanted, ({ id }) => (computedHere.has(id) ? id : undefined));
    const tasks = order.flatMap((id) => [...this.tasksOf(id), ...(copiesOf.get(id) ?? [])]);
    return chunks([...tasks, ...(copiesOf.get(undefined) ?? [])], GATES_A_FUNCTION);
  }

  private tasksOf(id: NodeId): Task[] {
    const { args, memory, low = 0 } = this.graph.nodes[id];
    if (memory !== undefined) {
      const port = this.memories[memory].addReadPort();
      this.readPorts.set(id, port);
      return [...copies(args, port.address), { id }];
    }
    const row = this.readPorts.get(args[0]);
    if (row) this.values.homes.set(id, row.data + low * PLANE);
    return row ? [] : [{ id }];
  }

  private operandsOf(task: Task): readonly NodeId[] {
    if (isCopy(task)) return [task.id];
    return this.readPorts.has(task.id) ? [] : this.graph.nodes[task.id].args;
  }

  private plan(batches: readonly Task[][]): Plan[] {
    const isCall = (task: Task): boolean => !isCopy(task) && this.readPorts.has(task.id);
    const plans = planRegisters(
      batches.flatMap((batch) =>
        batch.map((task, place) => ({
          reads: this.operandsOf(task),
          makes: isCopy(task) ? undefined : task.id,
          followsCall: place === 0 || isCall(task),
        })),
      ),
    );
    plans.forEach(({ loads }, turn) => loads.forEach((id) => this.values.lastLoad.set(id, turn)));
    return plans;
  }

  private defineFunctions(batches: readonly Task[][], plans: readonly Plan[]): number[] {
    let first = 0;
    return batches.map((batch) => {
      first += batch.length;
      return this.assembly.define((code) => this.emitBatch(code, batch, plans, first - batch.length));
    });
  }

  /** `plans` are those of all tasks, among which this batch starts at `first`. */
  private emitBatch(code: Code, batch: readonly Task[], plans: readonly Plan[], first: number): void {
    const locals = new Map<NodeId, number>();
    const push = (id: NodeId): void => {
      const local = locals.get(id);
      if (local === undefined) throw new Error(`Gate ${id} was neither loaded nor computed.`);
      code.get(local);
    };
    batch.forEach((task, place) => {
      const { id, to, register } = task;
      const turn = first + place;
      const { loads, isPinned } = plans[turn];
      for (const operand of loads) locals.set(operand, this.values.load(code, operand, turn).keep(V128));
      if (!isCopy(task)) {
        const port = this.readPorts.get(id);
        if (port) return port.emit(code);
        const { op, args } = this.graph.nodes[id];
        (op === 'mux' ? [args[1], args[2], args[0]] : args).forEach(push);
        locals.set(id, code.op(instructions[op] ?? 'v128.not').keep(V128));
      }
      const target = register ? this.values.nexts.get(register) : to;
      const plane = target ?? this.values.borrow(id);
      if (plane !== undefined || isPinned) code.storeAt(PLANE, plane ?? this.sink, () => push(id));
    });
  }
}
