import { WorkerClient } from '../../../platform/workers.ts';
import type { Ticket } from '../ticket.ts';
import { JOB_STATES, type Batch, type BatchNews, type ModelWorkerData } from './batch.ts';

const MAX_BATCH = 256;

/** The host's end of one of the model's threads, which starts with its first batch. */
export class ModelThread {
  /** Follows how many jobs the thread got through last time. */
  batchSize = 1;
  private batch: readonly Ticket[] = [];
  private client?: WorkerClient<Batch, BatchNews, BatchNews>;
  private readonly workerData: ModelWorkerData;
  private readonly giveBack: (undone: readonly Ticket[]) => void;

  /** `giveBack` gets the jobs that the thread will not start, and is also called when it falls idle. */
  constructor(workerData: ModelWorkerData, giveBack: (undone: readonly Ticket[]) => void) {
    this.workerData = workerData;
    this.giveBack = giveBack;
  }

  get isIdle(): boolean {
    return this.batch.length === 0;
  }

  async run(tickets: Ticket[]): Promise<void> {
    const states = new Int32Array(new SharedArrayBuffer(tickets.length * Int32Array.BYTES_PER_ELEMENT));
    tickets.forEach((ticket, index) => {
      ticket.onAbort = () => {
        if (Atomics.exchange(states, index, JOB_STATES.aborted) === JOB_STATES.waiting) ticket.withdraw();
      };
    });
    let answered = 0;
    const takeNews = ({ results, kept }: BatchNews): void => {
      for (const result of results) {
        if (result) tickets[answered].resolve(result);
        answered++;
      }
      this.batchSize = Math.min(MAX_BATCH, Math.max(2 * kept, kept < tickets.length ? 0 : this.batchSize));
      this.giveBack(tickets.splice(kept));
    };
    this.batch = tickets;
    try {
      this.client ??= new WorkerClient(new URL('./modelWorker.ts', import.meta.url), {
        workerData: this.workerData,
      });
      takeNews(await this.client.request({ jobs: tickets.map(({ job }) => job), states }, takeNews));
    } catch (error) {
      for (const ticket of tickets) ticket.reject(error);
    }
    this.batch = [];
    this.giveBack([]);
  }

  abandon(error: Error): void {
    for (const ticket of this.batch) ticket.reject(error);
  }

  async close(): Promise<void> {
    await this.client?.close();
  }
}
