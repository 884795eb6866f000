import { inspect, isDeepStrictEqual } from 'node:util';
import type { ModuleDefinition } from '../hdl/module.ts';
import { RESET } from '../hdl/names.ts';
import type { Fields, PlainEach } from '../hdl/struct.ts';
import { SimulationError, type Kernel } from './kernel.ts';
import { accessPorts, isFields, type PortAccess } from './portAccess.ts';
import { StreamSink, StreamSource, type StreamDriver } from './streams.ts';
import type { RecordingToFile } from './recording.ts';

/** Values for some ports, or for some fields of a struct. A vector is given whole. */
export type Some<T> = T extends readonly unknown[]
  ? Readonly<T>
  : T extends object
    ? { readonly [K in keyof T]?: Some<T[K]> }
    : T;

type StreamName<F extends Fields> = string &
  {
    [K in keyof F]: PlainEach<F>[K] extends { valid: boolean; ready: boolean; data: unknown } ? K : never;
  }[keyof F];
type ItemOf<F extends Fields, K extends keyof F> = PlainEach<F>[K] extends { data: infer Item }
  ? Item
  : never;

export interface WaitOptions {
  /** How many cycles may pass with no progress before the wait fails: 1,000 by default. */
  readonly timeout?: number;
}

const DEFAULT_TIMEOUT = 1000;

/** The first place where two values of one shape differ, in words. */
function difference(path: string, actual: unknown, expected: unknown): string | null {
  if (isDeepStrictEqual(actual, expected)) return null;
  if (typeof actual !== 'object' || actual === null) {
    return `${path} is ${inspect(actual)}, not ${inspect(expected)}`;
  }
  const inner = Object.entries(expected as object).map(([key, value]) =>
    difference(isFields(actual) ? `${path}.${key}` : `${path}[${key}]`, Reflect.get(actual, key), value),
  );
  return inner.find((text) => text !== null) ?? null;
}

function checkCount(what: string, count: number): void {
  if (Number.isSafeInteger(count) && count >= 0) return;
  throw new SimulationError(`The ${what} must be a whole number, 0 or more, not ${count}.`);
}

/** A circuit in a simulator. Outputs are always settled: a peek sees the effect of every poke before it. */
export class Simulation<Inputs extends Fields = Fields, Outputs extends Fields = Fields> {
  readonly #name: string;
  readonly #kernel: Kernel;
  readonly #recording: RecordingToFile | undefined;
  readonly #ports: ReadonlyMap<string, PortAccess>;
  readonly #sources = new Map<string, StreamSource>();
  #cycle = 0;
  #isClosed = false;

  /** @internal Use `simulate`. */
  constructor(definition: ModuleDefinition<Inputs, Outputs>, kernel: Kernel, recording?: RecordingToFile) {
    this.#name = definition.name;
    this.#kernel = kernel;
    this.#recording = recording;
    this.#ports = accessPorts(definition, kernel, (signal) => this.peekSignal(signal));
    // A circuit that needs no reset has no port for one, and an edge would only disturb it.
    if (kernel.signals.has(RESET)) this.reset();
    this.#cycle = 0;
  }

  /** The clock edges since the simulation started, after its first reset. */
  get cycle(): number {
    return this.#cycle;
  }

  /** Drives inputs, which start at zero and hold their values: `poke({ enable: true, move: { to: 28 } })`. */
  poke(values: Some<PlainEach<Inputs & Outputs>>): void {
    for (const [name, value] of Object.entries(values)) this.#port(name).poke(value);
  }

  /** A port's value: a boolean, a number (a bigint past 53 bits), an enum's name, an object or an array. */
  peek<Name extends keyof (Inputs & Outputs) & string>(port: Name): PlainEach<Inputs & Outputs>[Name] {
    return this.#port(port).peek() as PlainEach<Inputs & Outputs>[Name];
  }

  /** The bits of a signal, by its path in the Verilog: `fifo.count`. Only `sim` sees more than the ports. */
  peekSignal(path: string): bigint {
    this.#checkOpen();
    if (!this.#kernel.signals.has(path)) {
      throw new SimulationError(`${this.#name} has no signal "${path}" that this simulator can see.`);
    }
    return this.#kernel.peek(path) ?? this.#fail(`${path} is X or Z`);
  }

  /** Rising edges of the clock. Items that were offered move whenever the circuit takes them. */
  step(cycles: number = 1): void {
    checkCount('number of cycles', cycles);
    let left = cycles;
    for (; left > 0 && this.#busySources().length > 0; left--) this.#stepWith([]);
    this.#edges(left);
  }

  /** Holds `rst` for one edge. Items that are on offer stay on offer. */
  reset(): void {
    this.#checkOpen();
    const hasReset = this.#kernel.signals.has(RESET);
    if (hasReset) this.#kernel.poke(RESET, 1n);
    this.#edges(1);
    if (hasReset) this.#kernel.poke(RESET, 0n);
  }

  /** Throws, naming the signal and the cycle, unless the ports or fields given have these values now. */
  expect(values: Some<PlainEach<Inputs & Outputs>>): void {
    const differences = this.#differences(values);
    if (differences.length > 0) this.#fail(differences.join('; '));
  }

  /** Steps until `expect(values)` would pass, and gives the number of cycles that this took. */
  stepUntil(
    values: Some<PlainEach<Inputs & Outputs>>,
    { timeout = DEFAULT_TIMEOUT }: WaitOptions = {},
  ): number {
    checkCount('time-out', timeout);
    for (let waited = 0; ; waited++) {
      const differences = this.#differences(values);
      if (differences.length === 0) return waited;
      if (waited === timeout) this.#fail(`after waiting ${timeout} cycles, ${differences.join('; ')}`);
      this.step();
    }
  }

  /** Queues items on an input stream without stepping. They move during later steps, as in a `receive`. */
  offer<Name extends StreamName<Inputs>>(port: Name, items: readonly ItemOf<Inputs, Name>[]): void {
    this.#source(port).add(items);
  }

  /** Offers items, and steps until the circuit has taken them all. */
  send<Name extends StreamName<Inputs>>(
    port: Name,
    items: readonly ItemOf<Inputs, Name>[],
    options: WaitOptions = {},
  ): void {
    const source = this.#source(port);
    source.add(items);
    const stuck = (): string => `${port} has not taken its last ${source.waiting} of ${items.length} items`;
    this.#await(source, source.moved + source.waiting, options, stuck);
  }

  /** Steps, with `ready` high, until an output stream has given `count` items. */
  receive<Name extends StreamName<Outputs>>(
    port: Name,
    count: number,
    options: WaitOptions = {},
  ): ItemOf<Outputs, Name>[] {
    checkCount('number of items', count);
    const stream = this.#stream(port, 'output');
    const sink = new StreamSink(stream, count);
    try {
      this.#await(sink, count, options, () => `${port} has given ${sink.moved} of ${count} items`);
    } finally {
      stream.poke({ ready: false });
    }
    return sink.items as ItemOf<Outputs, Name>[];
  }

  /** Writes the waveform, if one was asked for, and frees the simulator. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    try {
      this.#recording?.save();
    } finally {
      this.#kernel.close();
    }
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new SimulationError(`The simulation of ${this.#name} is closed.`);
  }

  /** The waveform is wanted most when a test fails, and such a test seldom reaches its `close`. */
  #fail(what: string): never {
    this.#recording?.save();
    throw new SimulationError(`${this.#name}, cycle ${this.#cycle}: ${what}.`);
  }

  #port(name: string): PortAccess {
    this.#checkOpen();
    const port = this.#ports.get(name);
    if (port) return port;
    throw new SimulationError(
      `${this.#name} has no port "${name}". It has ${[...this.#ports.keys()].join(', ')}.`,
    );
  }

  #stream(name: string, direction: 'input' | 'output'): PortAccess {
    const port = this.#port(name);
    if (port.streamDirection() === direction) return port;
    throw new SimulationError(`The port ${name} of ${this.#name} is not an ${direction} stream.`);
  }

  #source(name: string): StreamSource {
    const port = this.#stream(name, 'input');
    const source = this.#sources.get(name) ?? new StreamSource(port);
    this.#sources.set(name, source);
    return source;
  }

  #busySources(): StreamSource[] {
    return [...this.#sources.values()].filter(({ waiting }) => waiting > 0);
  }

  #differences(values: object): string[] {
    return Object.entries(values).flatMap(([name, value]) => {
      const port = this.#port(name);
      return value === undefined ? [] : (difference(name, port.peek(value), port.normalise(value)) ?? []);
    });
  }

  #await(
    driver: StreamDriver,
    total: number,
    { timeout = DEFAULT_TIMEOUT }: WaitOptions,
    stuck: () => string,
  ): void {
    checkCount('time-out', timeout);
    for (let idle = 0; driver.moved < total;) {
      const before = driver.moved;
      this.#stepWith([driver]);
      idle = driver.moved > before ? 0 : idle + 1;
      if (idle > 0 && idle >= timeout) this.#fail(`after waiting ${idle} cycles, ${stuck()}`);
    }
  }

  #stepWith(others: readonly StreamDriver[]): void {
    const drivers = new Set([...this.#busySources(), ...others]);
    for (const driver of drivers) driver.beforeEdge();
    this.#edges(1);
    for (const driver of drivers) driver.afterEdge();
  }

  #edges(count: number): void {
    this.#checkOpen();
    if (this.#recording) this.#recording.step(count);
    else this.#kernel.step(count);
    this.#cycle += count;
  }
}
