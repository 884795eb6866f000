import { INFINITE_SCORE, type Effort, type Job, type ResultOf } from '../../machine/protocol/jobs.ts';
import type { RunOptions } from './device.ts';

export type Result = ResultOf<Job>;

/** Only these can run for long, and only these can be aborted. */
export function isLong(job: Job): boolean {
  return job.kind === 'search' || job.kind === 'perft';
}

const ticketsBySignal = new WeakMap<AbortSignal, Set<Ticket>>();

/** Thousands of jobs may share a signal, so they share one listener too. */
function ticketsOf(signal: AbortSignal): Set<Ticket> {
  const known = ticketsBySignal.get(signal);
  if (known) return known;
  const tickets = new Set<Ticket>();
  ticketsBySignal.set(signal, tickets);
  signal.addEventListener('abort', () => tickets.forEach((ticket) => ticket.abort()));
  return tickets;
}

/** A job, from when a device takes it until its promise is settled. */
export class Ticket {
  readonly job: Job;
  readonly options: RunOptions;
  readonly promise: Promise<Result>;
  settled = false;
  aborted = false;
  /** Set by whatever holds the job. While it is null, the job is only waiting, and an abort withdraws it. */
  onAbort: (() => void) | null = null;
  private readonly noEffort: Effort;
  private outcome?: { resolve(result: Result): void; reject(error: unknown): void };

  constructor(job: Job, options: RunOptions, noEffort: Effort) {
    this.job = job;
    this.options = options;
    this.noEffort = noEffort;
    this.promise = new Promise((resolve, reject) => (this.outcome = { resolve, reject }));
    if (options.signal?.aborted) this.abort();
    else if (options.signal) ticketsOf(options.signal).add(this);
  }

  abort(): void {
    if (this.aborted || !isLong(this.job)) return;
    this.aborted = true;
    if (this.onAbort) this.onAbort();
    else this.withdraw();
  }

  /** Resolves as a search or a perft that was stopped before its first node. */
  withdraw(): void {
    const stopped = { status: 'aborted', ...this.noEffort } as const;
    if (this.job.kind === 'perft') this.resolve({ ...stopped, leaves: 0 });
    else this.resolve({ ...stopped, score: -INFINITE_SCORE, bestMove: null, nodes: 0 });
  }

  resolve(result: Result): void {
    this.settle();
    this.outcome?.resolve(result);
  }

  reject(error: unknown): void {
    this.settle();
    this.outcome?.reject(error);
  }

  private settle(): void {
    this.settled = true;
    if (this.options.signal) ticketsBySignal.get(this.options.signal)?.delete(this);
  }
}
