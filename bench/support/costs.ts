/** What a job costs: its cycles in the simulated Verilog, the host's time for it, and its way over a link. */
import { openCluster } from '../../src/host/cluster/nats/cluster.ts';
import type { Device } from '../../src/host/device/device.ts';
import { openDevice } from '../../src/host/device/openDevice.ts';
import { REAL_CLOCK } from '../../src/host/engine/clock.ts';
import { sum } from '../../src/host/lab/match/statistics.ts';
import { type Costs, engineOn } from '../../src/host/lab/scaling/virtualBoards.ts';
import { inlineModel } from '../../src/host/verify/inlineModel.ts';
import type { Position } from '../../src/machine/chess/position.ts';
import type { Design } from '../../src/machine/design/design.ts';
import type { Job, SearchJob } from '../../src/machine/protocol/jobs.ts';
import { median, withCluster } from './commands.ts';

const SAMPLE = { depth: 8, jobs: 1000 };

/** The jobs that the engine really sends, and its own time for each. */
async function sampleJobs(design: Design, positions: readonly Position[]): Promise<[SearchJob[], number]> {
  const [model, jobs] = [inlineModel(design), [] as Job[]];
  let modelMs = 0;
  const run: Device['run'] = (job) => {
    const startedAt = performance.now();
    const result = model.run(job);
    modelMs += performance.now() - startedAt;
    jobs.push(job);
    return result;
  };
  const engine = engineOn({ ...model, capacity: 1, run }, design, REAL_CLOCK);
  await engine.prepare();
  [jobs.length, modelMs] = [0, 0];
  const startedAt = performance.now();
  for (const start of positions) await engine.think({ start, moves: [] }, { depth: SAMPLE.depth }).decision;
  const hostMs = (performance.now() - startedAt - modelMs) / jobs.length;
  const stride = Math.ceil(jobs.length / SAMPLE.jobs);
  return [jobs.filter((job, index): job is SearchJob => index % stride === 0), hostMs];
}

/** The straight line through the cycles of each job against its nodes. */
async function fitCycles(preset: string, jobs: readonly SearchJob[]): Promise<[number, number]> {
  const device = await openDevice({ device: 'sim', design: preset, threads: 1, lanes: 1 });
  const results = await Promise.all(jobs.map((job) => device.run(job))).finally(() => device.close());
  const mean = (of: (nodes: number, cycles: number) => number): number =>
    sum(results.map(({ nodes, cycles }) => of(nodes, cycles ?? NaN))) / results.length;
  const [x, y] = [mean((nodes) => nodes), mean((_, cycles) => cycles)];
  const slope = mean((nodes, cycles) => (nodes - x) * (cycles - y)) / mean((nodes) => (nodes - x) ** 2);
  return [y - slope * x, slope];
}

function measureRoundTrip(design: Design, jobs: readonly SearchJob[]): Promise<number> {
  return withCluster(1, async (url) => {
    const cluster = await openCluster({ url, design });
    const times = [];
    for (const job of jobs) {
      const startedAt = performance.now();
      await cluster.device.run({ ...job, nodeLimit: 1 });
      times.push(performance.now() - startedAt);
    }
    await cluster.close();
    return median(times);
  });
}

export async function measureCosts(
  design: Design,
  positions: readonly Position[],
  clockMHz: number,
): Promise<Costs> {
  const [jobs, hostMsPerJob] = await sampleJobs(design, positions);
  const roundTripMs = await measureRoundTrip(design, jobs);
  const [cyclesPerJob, cyclesPerNode] = await fitCycles(design.parameters.name, jobs);
  const rounded = (cost: number): number => Number(cost.toPrecision(3));
  return {
    clockMHz,
    cyclesPerJob: rounded(cyclesPerJob),
    cyclesPerNode: rounded(cyclesPerNode),
    roundTripMs: rounded(roundTripMs),
    hostMsPerJob: rounded(hostMsPerJob),
  };
}
