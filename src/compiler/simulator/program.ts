import type { Instance } from '../wasm/assembly.ts';

export type LaneCount = 1 | 128;

/**
 * Where a signal lies in the program's memory. With one lane it is a little-endian number, in whole 64-bit
 * words. With 128, each of its bits is a plane of 16 bytes that holds that bit of every lane.
 */
export interface SignalLayout {
  readonly address: number;
  readonly width: number;
  /** Only the top's inputs can be poked. */
  readonly input: boolean;
}

/**
 * A compiled circuit, as plain data that can be cached or sent to a thread. The WebAssembly exports its
 * `memory`, which holds all state; `settle`, which brings the observed signals up to date; `clock`, which
 * takes a settled circuit through one rising edge; and `wait(address, limit)`, which repeats both while a bit is low.
 */
export interface Program {
  readonly lanes: LaneCount;
  readonly wasm: Uint8Array;
  /** The top's ports and the observed signals, by path. */
  readonly signals: ReadonlyMap<string, SignalLayout>;
  /** Where `wait` leaves its count of edges. */
  readonly waited: number;
  /** Observed wires that must be low at every edge. */
  readonly assertions?: readonly { readonly path: string; readonly message: string }[];
}

/** What a program's WebAssembly exports. */
export type Exports = Instance<'settle' | 'clock' | 'wait'>;
