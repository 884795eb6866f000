/**
 * One job on one circuit, open at any cycle. A scout runs ahead in short slices and leaves snapshots behind;
 * a second simulator reaches a cycle by replaying from the snapshot before it.
 */
import { Simulator, type Snapshot } from '../../../compiler/simulator/simulator.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { readOutcome, startJob, type Outcome, type Request } from '../signals/searcher.ts';
import { Signals } from '../signals/signals.ts';
import { Recorder } from './recorder.ts';

export const STRIDES = ['cycle', 'move', 'node'] as const;
export type Stride = (typeof STRIDES)[number];

const CYCLES_A_SNAPSHOT = 512;
const CYCLES_BETWEEN_CLOCK_READS = 32;
const SLICE_MS = 12;

/** How many of the items, which are in order of time, come before a cycle. */
export function countBefore<T>(items: readonly T[], cycleOf: (item: T) => number, cycle: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cycleOf(items[middle]) < cycle) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Lets a page draw and take input. */
export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export class Run {
  readonly record: Recorder;
  /** The root's score is on the wires from the first cycle on. */
  readonly startsScored: boolean;
  /** The last cycle that can be shown so far. Once the job is over, it is the first idle one. */
  lastCycle = 0;
  outcome: Outcome | null = null;
  private readonly snapshots: Snapshot[] = [];
  private viewed = Infinity;

  static async start(circuit: Circuit, request: Request): Promise<Run> {
    const load = async (): Promise<Signals> => new Signals(await Simulator.load(circuit.program));
    return new Run(circuit, request, await load(), await load());
  }

  static async finished(circuit: Circuit, request: Request): Promise<Run> {
    const run = await Run.start(circuit, request);
    while (run.advance() === null) await pause();
    return run;
  }

  private constructor(
    readonly circuit: Circuit,
    readonly request: Request,
    private readonly scout: Signals,
    private readonly viewer: Signals,
  ) {
    this.startsScored = startJob(scout, circuit, request);
    this.record = new Recorder(scout, request.depth !== null);
    this.note();
  }

  /** Scouts for one slice of time, and gives the outcome if the job is over. */
  advance(): Outcome | null {
    const deadline = performance.now() + SLICE_MS;
    while (this.outcome === null) {
      this.scout.simulator.step();
      this.lastCycle++;
      this.note();
      if (this.lastCycle % CYCLES_BETWEEN_CLOCK_READS === 0 && performance.now() > deadline) break;
    }
    return this.outcome;
  }

  /** The circuit in a cycle. It stays there only until the next call. */
  signalsAt(cycle: number): Signals {
    if (cycle > this.lastCycle) throw new RangeError(`Cycle ${cycle} has not been reached.`);
    const { simulator } = this.viewer;
    const snapshot = Math.floor(cycle / CYCLES_A_SNAPSHOT);
    if (this.viewed > cycle || this.viewed < snapshot * CYCLES_A_SNAPSHOT) {
      simulator.restore(this.snapshots[snapshot]);
      this.viewed = snapshot * CYCLES_A_SNAPSHOT;
    }
    simulator.step(cycle - this.viewed);
    this.viewed = cycle;
    return this.viewer;
  }

  /** The nearest later or earlier cycle that makes a move or enters a node, or else that end of the run. */
  stepFrom(cycle: number, stride: Stride, direction: 1 | -1): number {
    if (stride === 'cycle') return Math.min(Math.max(cycle + direction, 0), this.lastCycle);
    const [nodes, when] =
      stride === 'move'
        ? ([this.record.made, 'madeAt'] as const)
        : ([this.record.entered, 'enteredAt'] as const);
    const before = countBefore(nodes, (node) => node[when], direction > 0 ? cycle + 1 : cycle);
    if (direction > 0) return nodes.at(before)?.[when] ?? this.lastCycle;
    return before === 0 ? 0 : nodes[before - 1][when];
  }

  private note(): void {
    if (this.lastCycle % CYCLES_A_SNAPSHOT === 0) this.snapshots.push(this.scout.simulator.snapshot());
    if (this.scout.flag(SEARCHER.report.busy)) this.record.record(this.lastCycle);
    else this.outcome = readOutcome(this.scout);
  }
}
