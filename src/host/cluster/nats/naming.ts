/** What a report calls a cluster. */
import type { WorkerSummary } from './roster.ts';
import { ANY_DEVICE } from './settings.ts';

/** By the choice of `--device`, so that it stays the same while workers come and go. */
export function describeCluster(choice: string): string {
  return choice === ANY_DEVICE ? 'a cluster' : `a cluster of ${choice} workers`;
}

/** `model+sim` */
export function devicesOf(workers: readonly WorkerSummary[]): string {
  return [...new Set(workers.map(({ device }) => device))].sort().join('+');
}
