/** A bench clocks simulated cores and moves the bytes through their ports, many cycles at a time. */
import { Random } from '../../../machine/chess/random.ts';

/** What one lane is to do in a run. */
export interface Order {
  readonly lane: number;
  /** Drop the bytes still queued, and hold `rst` for one edge, before all else. */
  readonly reset: boolean;
  /** To queue at the core's input. */
  readonly bytes: Uint8Array;
  /** The run ends when this lane has sent so many frames, since it then needs more work. */
  readonly replies: number;
}

export interface Run {
  /** A lane with no order is idle. */
  readonly orders: readonly Order[];
  readonly maxCycles: number;
}

export interface LaneOutput {
  readonly lane: number;
  readonly bytes: Uint8Array;
  /** The port whose X or Z ended the run. */
  readonly undefinedPort?: string;
}

export interface Report {
  readonly cycles: number;
  readonly outputs: readonly LaneOutput[];
}

export interface BenchSettings {
  /** A 32-bit number other than 0. It sets the stalls, and Verilator's initial state. */
  readonly seed: number;
  /** Each port stalls in so many of 256 cycles. */
  readonly stall: number;
}

export interface Bench {
  readonly lanes: number;
  /** The length of a run that takes some 10 ms: long enough to hide its overhead, and no delay to an abort. */
  readonly cyclesPerRun: number;
  run(run: Run): Promise<Report>;
  close(): Promise<void>;
}

export type StartBench = (settings: BenchSettings) => Promise<Bench>;

/** The settings of so many benches, whose ports stall in the share `backPressure` of all cycles. */
export function benchSettings(seed: number, backPressure: number, count: number): BenchSettings[] {
  const random = new Random(seed);
  const stall = Math.round(backPressure * 256);
  return Array.from({ length: count }, () => ({ seed: 1 + random.below(2 ** 32 - 1), stall }));
}
