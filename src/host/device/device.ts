import type { Hello } from '../../machine/protocol/codes.ts';
import type { Job, ResultOf } from '../../machine/protocol/jobs.ts';

export interface RunOptions {
  /** Stops a search or a perft, which then resolves with the status `aborted`. */
  readonly signal?: AbortSignal;
}

/** Anything that does a core's jobs: the software model, a simulation of the Verilog, or a board. */
export interface Device {
  /** As `--device` spells it. */
  readonly name: string;
  readonly hello: Hello;
  /** How many jobs in flight keep it busy. More may be given; they wait their turn. */
  readonly capacity: number;
  run<J extends Job>(job: J, options?: RunOptions): Promise<ResultOf<J>>;
  /** The clock's count since the device was opened; null where there is no clock to read. */
  elapsedCycles(): number | null;
  /** Rejects the jobs still in flight and frees everything. */
  close(): Promise<void>;
}
