import { AssertionFailure, CircuitError } from './circuitError.ts';
import type { Exports, LaneCount, Program, SignalLayout } from './program.ts';
import { GROUP_LANES, type Signal, signalParts, type SimulatorState } from './signal.ts';

export type { Signal } from './signal.ts';

/** All the state of a simulator, inputs and memories included. It fits only the program that made it. */
export interface Snapshot {
  readonly cycle: number;
  readonly state: Uint32Array;
}

/** Simulators of one program share its machine code, and so the optimiser's work. */
const modules = new WeakMap<Program['wasm'], Promise<WebAssembly.Module>>();

/** A running circuit. Registers and memories start at their initial values, and inputs at zero. */
export class Simulator {
  readonly lanes: LaneCount;
  private readonly machine: SimulatorState;
  private readonly clock: () => void;
  private readonly wait: Exports['wait'];
  private readonly parts = new Map<string, Signal[]>();
  private readonly assertions: NonNullable<Program['assertions']>;
  private edges = 0;

  static async load(program: Program): Promise<Simulator> {
    const module = modules.get(program.wasm) ?? WebAssembly.compile(new Uint8Array(program.wasm));
    modules.set(program.wasm, module);
    const instance = await WebAssembly.instantiate(await module);
    return new Simulator(program, instance.exports as Exports);
  }

  private constructor(
    readonly program: Program,
    { memory, settle, clock, wait }: Exports,
  ) {
    this.lanes = program.lanes;
    this.clock = clock;
    this.wait = wait;
    this.assertions = program.assertions ?? [];
    this.machine = {
      words: new Uint32Array(memory.buffer),
      settled: false,
      settle(): void {
        settle();
        this.settled = true;
      },
    };
  }

  /** The clock edges so far. */
  get cycle(): number {
    return this.edges;
  }

  /** Sets an input, in every lane unless one is given. A negative value is taken as two's complement. */
  poke(path: string, value: bigint | number | boolean, lane?: number): void {
    const { width } = this.layoutOf(path);
    const whole = typeof value === 'number' && !Number.isInteger(value) ? undefined : BigInt(value);
    if (whole === undefined || (whole >> BigInt(width) !== 0n && BigInt.asIntN(width, whole) !== whole)) {
      throw new CircuitError(`${value} does not fit ${path}, whose width is ${width}.`);
    }
    const [first, end] = lane === undefined ? [0, this.lanes] : [this.checkLane(lane), lane + 1];
    this.partsOf(path).forEach((part, index) => {
      const bits = Number(BigInt.asUintN(32, whole >> BigInt(32 * index)));
      for (let each = first; each < end; each++) part.set(bits, each);
    });
  }

  /** The settled value of a port or an observed signal, as an unsigned number. */
  peek(path: string, lane = 0): bigint {
    this.checkLane(lane);
    return this.partsOf(path).reduceRight((value, part) => (value << 32n) | BigInt(part.get(lane)), 0n);
  }

  /** Gives every register and memory, in every lane, this many rising clock edges. It stops before one at which an assertion fails. */
  step(cycles = 1): void {
    if (!Number.isSafeInteger(cycles) || cycles < 0) throw new CircuitError(`Cannot step ${cycles} cycles.`);
    const { machine } = this;
    for (let left = cycles; left > 0; left--) {
      if (!machine.settled) machine.settle();
      if (this.assertions.length > 0) this.checkAssertions();
      this.clock();
      machine.settled = false;
      this.edges++;
    }
  }

  /**
   * Skips the cycles, up to `limit`, in which a signal of one bit is low in every lane, and gives their number. That is
   * quicker than `step`, but checks no assertions, so a circuit that has any skips nothing.
   */
  skipWhileLow(path: string, limit: number): number {
    if (this.assertions.length > 0) return 0;
    this.wait(this.layoutOf(path).address, limit);
    this.machine.settled = true;
    const skipped = this.machine.words[this.program.waited / 4];
    this.edges += skipped;
    return skipped;
  }

  /** A handle that is far quicker than `poke` and `peek`, and checks neither lanes nor values. */
  signal(path: string): Signal {
    const { width } = this.layoutOf(path);
    if (width > 32) throw new CircuitError(`${path} has ${width} bits; past 32, use peek and poke.`);
    return this.partsOf(path)[0];
  }

  snapshot(): Snapshot {
    return { cycle: this.edges, state: this.machine.words.slice() };
  }

  restore({ cycle, state }: Snapshot): void {
    if (state.length !== this.machine.words.length)
      throw new CircuitError('The snapshot is of another program.');
    this.machine.words.set(state);
    this.machine.settled = false;
    this.edges = cycle;
  }

  private checkAssertions(): void {
    for (const { path, message } of this.assertions) {
      const fails = this.signal(path);
      for (let group = 0; group * GROUP_LANES < this.lanes; group++) {
        if (fails.getLanes(group) !== 0)
          throw new AssertionFailure(`Assertion failed in ${path}: ${message}`);
      }
    }
  }

  private layoutOf(path: string): SignalLayout {
    const layout = this.program.signals.get(path);
    if (!layout) throw new CircuitError(`${path} is neither a port nor an observed signal.`);
    return layout;
  }

  private partsOf(path: string): Signal[] {
    const parts = this.parts.get(path) ?? signalParts(this.machine, this.lanes, path, this.layoutOf(path));
    this.parts.set(path, parts);
    return parts;
  }

  private checkLane(lane: number): number {
    if (Number.isInteger(lane) && lane >= 0 && lane < this.lanes) return lane;
    throw new CircuitError(`There is no lane ${lane}: they run from 0 to ${this.lanes - 1}.`);
  }
}
