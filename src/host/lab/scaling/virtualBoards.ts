/** Boards in virtual time: the reference gives each job's result, and measured costs say when it comes. */
import { helloOf, type Design } from '../../../machine/design/design.ts';
import type { Hello } from '../../../machine/protocol/codes.ts';
import type { Job, ResultOf, SearchJob, SearchResult } from '../../../machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../machine/reference/engine.ts';
import type { Device, RunOptions } from '../../device/device.ts';
import { JOBS_PER_CORE } from '../../device/link/linkDevice.ts';
import type { Clock } from '../../engine/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import { frontierOn } from '../../engine/frontiers/deviceFrontier.ts';
import { HostEngine, type SearchBackend } from '../../engine/hostEngine.ts';
import type { Processor } from './processor.ts';

export interface Costs {
  readonly clockMHz: number;
  readonly cyclesPerJob: number;
  readonly cyclesPerNode: number;
  /** Of a link, there and back. */
  readonly roundTripMs: number;
  /** The one host's time for each job, which no other job can use. */
  readonly hostMsPerJob: number;
}

export class VirtualBoards implements Device {
  readonly name = 'virtual';
  readonly hello: Hello;
  readonly capacity: number;
  jobs = 0;
  /** Those of cancelled jobs too, as far as they got. */
  nodes = 0;
  private readonly engine: ReferenceEngine;
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(
    design: Design,
    private readonly count: number,
    private readonly costs: Costs,
    private readonly host: Processor,
  ) {
    this.hello = helloOf(design);
    this.capacity = count * JOBS_PER_CORE;
    this.engine = new ReferenceEngine(design);
  }

  async run<J extends Job>(job: J, options: RunOptions = {}): Promise<ResultOf<J>> {
    if (job.kind !== 'search') throw new Error('Virtual boards only search.');
    // Jobs that were called off may still be running, and so may those of another subtree.
    if (++this.running > this.count) await new Promise<void>((wake) => this.waiting.push(wake));
    this.jobs++;
    const result = await this.search(job, options.signal);
    this.nodes += result.nodes;
    this.running--;
    this.waiting.shift()?.();
    return result as ResultOf<J>;
  }

  elapsedCycles(): number {
    return Math.round(this.host.clock.now() * this.costs.clockMHz * 1000);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private search(job: SearchJob, signal?: AbortSignal): Promise<SearchResult> {
    const [{ costs }, { clock }] = [this, this.host];
    const result = this.engine.run(job);
    const cycles = Math.round(costs.cyclesPerJob + costs.cyclesPerNode * result.nodes);
    const workMs = cycles / costs.clockMHz / 1000;
    const sentAt = this.host.spend(costs.hostMsPerJob);
    return new Promise((resolve) => {
      const answer = (share: number): (() => void) =>
        clock.after(sentAt + costs.roundTripMs + share * workMs - clock.now(), () => {
          signal?.removeEventListener('abort', abort);
          const effort = { nodes: Math.round(share * result.nodes), cycles: Math.round(share * cycles) };
          resolve({ ...result, ...effort, status: share < 1 ? 'aborted' : result.status });
        });
      const withdraw = answer(1);
      // An abort takes the same way as its job, so the core has worked for the time between their sendings.
      const abort = (): void => {
        const share = Math.max(0, clock.now() - sentAt) / workMs;
        if (share >= 1) return;
        withdraw();
        answer(share);
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort);
    });
  }
}

/** The real engine, with its real scheduler, on these boards. */
export function engineOn(boards: Device, design: Design, clock: Clock): Engine {
  const machinery = { design: design.parameters.name, device: boards.name, threads: 1 };
  const close = (): Promise<void> => boards.close();
  const openRig = async (): Promise<SearchBackend> => ({
    design,
    below: await frontierOn(boards, design, clock),
    countsCycles: true,
    close,
  });
  return new HostEngine(machinery, openRig, clock);
}
