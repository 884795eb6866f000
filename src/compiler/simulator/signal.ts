import { CircuitError } from './circuitError.ts';
import type { LaneCount, SignalLayout } from './program.ts';

/** The lanes that `getLanes` and `setLanes` take at once. */
export const GROUP_LANES = 32;

/** A signal of up to 32 bits, looked up once, for drivers that touch it every cycle. Lanes default to 0. */
export interface Signal {
  readonly width: number;
  get(lane?: number): number;
  /** Bits past the width are dropped. */
  set(value: number, lane?: number): void;
  /** Fills `values` with one number for each lane. */
  getAll(values: Uint32Array): void;
  /** Takes one number for each lane. */
  setAll(values: ArrayLike<number>): void;
  /** One bit of 32 lanes at once: lane `32 * group + n` is bit `n` of the result. */
  getLanes(group: number, bit?: number): number;
  setLanes(group: number, lanes: number, bit?: number): void;
}

/** What signals share with their simulator. */
export interface SimulatorState {
  readonly words: Uint32Array;
  settled: boolean;
  settle(): void;
}

/** The 32-bit words in one plane. */
const GROUPS = 4;

abstract class StoredSignal {
  readonly width: number;
  protected readonly start: number;
  private readonly input: boolean;

  constructor(
    private readonly machine: SimulatorState,
    private readonly path: string,
    { address, width, input }: SignalLayout,
  ) {
    this.width = width;
    this.start = address / 4;
    this.input = input;
  }

  protected read(): Uint32Array {
    if (!this.machine.settled && !this.input) this.machine.settle();
    return this.machine.words;
  }

  protected change(): Uint32Array {
    if (!this.input) throw new CircuitError(`${this.path} is not an input, so it cannot be set.`);
    this.machine.settled = false;
    return this.machine.words;
  }

  /** Writing the value that is already there costs no evaluation. */
  protected write(index: number, value: number, mask: number): void {
    const changes = (this.machine.words[index] ^ value) & mask;
    if (changes !== 0 || !this.input) this.change()[index] ^= changes;
  }
}

class OneLaneSignal extends StoredSignal implements Signal {
  get(): number {
    return this.read()[this.start];
  }

  set(value: number): void {
    this.write(this.start, value, -1 >>> (32 - this.width));
  }

  getAll(values: Uint32Array): void {
    values[0] = this.get();
  }

  setAll(values: ArrayLike<number>): void {
    this.set(values[0]);
  }

  getLanes(group: number, bit = 0): number {
    return group === 0 ? (this.get() >>> bit) & 1 : 0;
  }

  setLanes(group: number, lanes: number, bit = 0): void {
    if (group === 0) this.write(this.start, lanes << bit, 1 << bit);
  }
}

class ManyLaneSignal extends StoredSignal implements Signal {
  get(lane = 0): number {
    const words = this.read();
    const first = this.start + (lane >>> 5);
    let value = 0;
    for (let bit = 0; bit < this.width; bit++) value |= ((words[first + bit * GROUPS] >>> lane) & 1) << bit;
    return value >>> 0;
  }

  set(value: number, lane = 0): void {
    const first = this.start + (lane >>> 5);
    const words = this.change();
    // With no branch on the data, which the processor could not predict.
    for (let bit = 0, at = first; bit < this.width; bit++, at += GROUPS)
      words[at] = (words[at] & ~(1 << lane)) | (((value >>> bit) & 1) << lane);
  }

  getAll(values: Uint32Array): void {
    for (let lane = 0; lane < GROUP_LANES * GROUPS; lane++) values[lane] = this.get(lane);
  }

  setAll(values: ArrayLike<number>): void {
    for (let lane = 0; lane < GROUP_LANES * GROUPS; lane++) this.set(values[lane], lane);
  }

  getLanes(group: number, bit = 0): number {
    return this.read()[this.start + bit * GROUPS + group];
  }

  setLanes(group: number, lanes: number, bit = 0): void {
    this.write(this.start + bit * GROUPS + group, lanes, -1);
  }
}

/** A signal of any width as handles on its 32-bit parts, least significant first. */
export function signalParts(
  machine: SimulatorState,
  lanes: LaneCount,
  path: string,
  layout: SignalLayout,
): Signal[] {
  const Kind = lanes === 1 ? OneLaneSignal : ManyLaneSignal;
  return Array.from({ length: Math.ceil(layout.width / 32) }, (_, part) => {
    const address = layout.address + part * 4 * lanes;
    return new Kind(machine, path, { ...layout, address, width: Math.min(32, layout.width - 32 * part) });
  });
}
