/**
 * One copy of a circuit, a word at a time. The logic is cut into blocks, each a small function that runs only
 * when a value that it reads has changed, unless a rehearsal has shown that it nearly always must.
 */
import { tooMuchMemory } from '../circuitError.ts';
import { finishProgram } from '../finishProgram.ts';
import { type Graph, isSource, type NamedValue, type NodeId, rootsOf } from '../graph/graph.ts';
import type { Register, Write } from '../graph/graph.ts';
import { append } from '../graph/lists.ts';
import type { Program, SignalLayout } from '../program.ts';
import { Assembly } from '../../wasm/assembly.ts';
import { type Code, I32, I64 } from '../../wasm/code.ts';
import { allocateRows, type Rows, writeRow } from '../rows.ts';
import { ChangeTracker, Flags } from './flags.ts';
import { BlockWriter } from './blockWriter.ts';
import { OnDemand } from './onDemand.ts';
import { partition } from './partition.ts';
import { busyBlocks, type Rehearsal } from './rehearsal.ts';
import { tabulate } from './tabulate.ts';

const REGISTERS_A_FUNCTION = 64;

/** What is decided before any code is written. */
interface Plan {
  readonly graph: Graph;
  readonly onDemand: OnDemand;
  readonly blocks: readonly NodeId[][];
}

export function compileOneLane(logic: Graph, rehearsal?: Rehearsal): Program {
  const graph = tabulate(logic);
  const roots = [...new Set(rootsOf(graph))];
  const onDemand = new OnDemand(graph.nodes, roots);
  const plan = { graph, onDemand, blocks: partition(graph.nodes, roots, (id) => onDemand.readsOf(id)) };
  if (rehearsal === undefined) return new OneLaneCompiler(plan).compile();
  const trial = new OneLaneCompiler(plan);
  const counts = trial.countRuns();
  return new OneLaneCompiler(plan, busyBlocks(trial.compile(), counts, rehearsal)).compile();
}

class OneLaneCompiler {
  private readonly assembly = new Assembly(tooMuchMemory);
  private readonly signals = new Map<string, SignalLayout>();
  private readonly graph: Graph;
  private readonly onDemand: OnDemand;
  private readonly blocks: Plan['blocks'];
  private readonly blockOf = new Map<NodeId, number>();
  /** The other blocks that read each node, and the blocks that read each memory. */
  private readonly readers = new Map<NodeId, number[]>();
  private readonly memoryReaders = new Map<number, number[]>();
  /** The nodes that are needed after settling. */
  private readonly roots: Set<NodeId>;
  private readonly slots = new Map<NodeId, number>();
  private readonly memories: Rows[];
  private readonly stale: Flags;
  /** Registers in batches whose next values come from one block; a batch is flagged when that block runs. */
  private readonly batches: Register[][] = [];
  private readonly batchesOfBlock = new Map<number | undefined, number[]>();
  private readonly pending: Flags;
  private counts: readonly number[] = [];

  /** The `busy` blocks run in every cycle. */
  constructor({ graph, onDemand, blocks }: Plan, busy: readonly number[] = []) {
    [this.graph, this.onDemand, this.blocks] = [graph, onDemand, blocks];
    this.roots = new Set(rootsOf(graph));
    this.blocks.forEach((block, index) => this.noteReads(block, index));
    for (const register of graph.registers) {
      const block = this.blockOf.get(register.next);
      this.addToBatch(register, block !== undefined && busy.includes(block) ? undefined : block);
    }
    this.stale = new Flags(this.assembly, this.blocks.length, new Set(busy));
    this.pending = new Flags(this.assembly, this.batches.length, new Set(this.batchesOfBlock.get(undefined)));
    this.memories = graph.memories.map((memory) => allocateRows(this.assembly, memory));
    for (const { node, initial } of graph.registers) this.assembly.initialise(this.slotOf(node), initial);
  }

  /** Makes each block count its runs, and gives the addresses of the counts. */
  countRuns(): readonly number[] {
    return (this.counts = this.blocks.map(() => this.assembly.allocate(4)));
  }

  compile(): Program {
    const { assembly, graph } = this;
    const blocks = this.blocks.map((_, index) => assembly.define((code) => this.emitBlock(code, index)));
    const settle = assembly.define((code) => {
      this.emitInputs(code);
      this.stale.dispatch(code, blocks);
      for (const output of graph.outputs) this.emitOutput(code, output);
    });
    const clock = assembly.define((code) => this.emitClock(code));
    return finishProgram(assembly, 1, { settle, clock }, this.signals);
  }

  private noteReads(block: readonly NodeId[], index: number): void {
    for (const id of block) {
      this.blockOf.set(id, index);
      for (const arg of this.onDemand.readsOf(id))
        if (this.blockOf.get(arg) !== index && this.readers.get(arg)?.at(-1) !== index)
          append(this.readers, arg, index);
      for (const { memory } of this.onDemand.partsOf(id).map((part) => this.graph.nodes[part]))
        if (memory !== undefined) append(this.memoryReaders, memory, index);
    }
  }

  /** With no block, the register is written in every cycle. */
  private addToBatch(register: Register, block: number | undefined): void {
    const last = this.batchesOfBlock.get(block)?.at(-1);
    if (last !== undefined && this.batches[last].length < REGISTERS_A_FUNCTION)
      this.batches[last].push(register);
    else append(this.batchesOfBlock, block, this.batches.push([register]) - 1);
  }

  private sizeOf(id: NodeId): 4 | 8 {
    return this.graph.nodes[id].width > 32 ? 8 : 4;
  }

  private slotOf(id: NodeId): number {
    const slot = this.slots.get(id) ?? this.assembly.allocate(this.sizeOf(id));
    this.slots.set(id, slot);
    return slot;
  }

  private load(code: Code, id: NodeId): Code {
    const { value } = this.graph.nodes[id];
    return value === undefined ? code.loadAt(this.sizeOf(id), this.slotOf(id)) : code.i64(value);
  }

  private update(tracker: ChangeTracker, id: NodeId, local: number): void {
    tracker.store(this.sizeOf(id), this.slotOf(id), local, this.readers.get(id) ?? []);
  }

  private emitBlock(code: Code, index: number): void {
    const writer = new BlockWriter(code, this.graph.nodes, this.memories, this.onDemand, (id) =>
      this.load(code, id),
    );
    const tracker = new ChangeTracker(code, this.stale);
    for (const id of this.blocks[index]) {
      const local = writer.compute(id);
      if (this.readers.has(id) || this.roots.has(id)) this.update(tracker, id, local);
    }
    tracker.finish();
    this.pending.raise(code, this.batchesOfBlock.get(index) ?? []);
    const count = this.counts.at(index);
    if (count !== undefined) code.storeAt(4, count, () => code.loadAt(4, count).i64(1).op('i64.add'));
  }

  private expose({ path, width, words }: NamedValue, input: boolean): number {
    const address = this.assembly.allocate(8 * words.length, 8);
    this.signals.set(path, { address, width, input });
    return address;
  }

  private emitInputs(code: Code): void {
    const tracker = new ChangeTracker(code, this.stale);
    for (const input of this.graph.inputs) {
      const address = this.expose(input, true);
      input.words.forEach((id, word) => {
        this.update(tracker, id, code.loadAt(this.sizeOf(id), address + 8 * word).keep(I64));
      });
    }
    tracker.finish();
  }

  /** A signal of one word is peeked where it already lies. */
  private emitOutput(code: Code, output: NamedValue): void {
    const { path, width, words } = output;
    if (words.length === 1 && this.graph.nodes[words[0]].op !== 'const') {
      this.signals.set(path, { address: this.slotOf(words[0]), width, input: false });
      return;
    }
    const address = this.expose(output, false);
    words.forEach((id, word) => code.storeAt(8, address + 8 * word, () => this.load(code, id)));
  }

  private emitClock(code: Code): void {
    this.graph.memories.forEach(({ writes }, memory) => {
      for (const write of writes) this.emitWrite(code, write, memory);
    });
    // A register that feeds another directly must be read before either changes.
    const held = new Map<NodeId, number>();
    for (const { next } of this.graph.registers) {
      if (!isSource(this.graph.nodes[next]) || held.has(next)) continue;
      const address = this.assembly.allocate(8);
      held.set(next, address);
      code.storeAt(8, address, () => this.load(code, next));
    }
    const commits = this.batches.map((batch) =>
      this.assembly.define((body) => this.emitCommit(body, batch, held)),
    );
    this.pending.dispatch(code, commits);
  }

  private emitCommit(code: Code, batch: readonly Register[], held: ReadonlyMap<NodeId, number>): void {
    const tracker = new ChangeTracker(code, this.stale);
    for (const { node, next } of batch) {
      this.update(
        tracker,
        node,
        code.loadAt(this.sizeOf(node), held.get(next) ?? this.slotOf(next)).keep(I64),
      );
    }
    tracker.finish();
  }

  private emitWrite(code: Code, { enable, address, data, mask }: Write, memory: number): void {
    const rows = this.memories[memory];
    const column = (words: readonly NodeId[]) => (index: number) => this.load(code, words[index]);
    this.load(code, enable).op('i32.wrap_i64');
    code.when(() => {
      const row = this.load(code, address[0]).op('i32.wrap_i64').i32(rows.rowBytes).op('i32.mul').keep(I32);
      writeRow(code, rows, row, column(data), mask.length > 0 ? column(mask) : undefined);
      this.stale.raise(code, this.memoryReaders.get(memory) ?? []);
    });
  }
}
