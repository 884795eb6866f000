/** A thread that holds one bench on the built-in simulator. */
import { workerData } from 'node:worker_threads';
import { serveRequests } from '../../../platform/workers.ts';
import type { Report, Run } from './bench.ts';
import { startSimBench } from './simBench.ts';

const bench = await startSimBench(...(workerData as Parameters<typeof startSimBench>));

serveRequests<Run, Report>((run) => bench.run(run));
