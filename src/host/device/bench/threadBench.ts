import type { Program } from '../../../compiler/simulator/compile.ts';
import { WorkerClient } from '../../../platform/workers.ts';
import type { Bench, BenchSettings, Report, Run } from './bench.ts';
import { SIM_CYCLES_PER_RUN } from './simBench.ts';

/** `startSimBench`, in a thread of its own. */
export function startThreadBench(program: Program, settings: BenchSettings): Promise<Bench> {
  const workerData = [program, settings];
  const thread = new WorkerClient<Run, Report>(new URL('./simWorker.ts', import.meta.url), { workerData });
  return Promise.resolve({
    lanes: program.lanes,
    cyclesPerRun: SIM_CYCLES_PER_RUN[program.lanes],
    run: (run) => thread.request(run),
    close: () => thread.close(),
  });
}
