/** Searchers in the threads of this process. */
import { ToolError } from '../../platform/errors.ts';
import { WorkerClient } from '../../platform/workers.ts';
import { absoluteDesign, loadDesign } from '../device/designFile.ts';
import { DEFAULT_TABLE_MEGABYTES, Table } from '../engine/search/table.ts';
import type { Searcher, Subtree, SubtreeResult } from '../engine/subtree.ts';

export interface ThreadData {
  readonly source: string;
  readonly hash: string;
  readonly memory: SharedArrayBuffer;
}

/** A thread has one subtree at a time, and `abort` means that one. */
export type ThreadRequest = Subtree | 'start' | 'abort';
type Thread = WorkerClient<ThreadRequest, SubtreeResult | null>;

const UNSTARTED: SubtreeResult = { finished: false, score: 0, nodes: 0 };

class ThreadSearchers implements Searcher {
  readonly capacity: number;
  private readonly idle: Thread[];
  private readonly waiting: ((thread: Thread) => void)[] = [];

  constructor(private readonly threads: readonly Thread[]) {
    this.capacity = threads.length;
    this.idle = [...threads];
  }

  async search(subtree: Subtree, signal: AbortSignal): Promise<SubtreeResult> {
    const thread = this.idle.pop() ?? (await new Promise<Thread>((resolve) => this.waiting.push(resolve)));
    // A thread that has failed says so in its answer to the subtree.
    const abort = (): void => void thread.request('abort').catch(() => null);
    signal.addEventListener('abort', abort);
    try {
      const result = signal.aborted ? UNSTARTED : await thread.request(subtree);
      if (result === null) throw new ToolError('A search thread gave no answer.');
      return result;
    } finally {
      signal.removeEventListener('abort', abort);
      const next = this.waiting.shift();
      if (next) next(thread);
      else this.idle.push(thread);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }
}

/** So many host searches over the model of a preset or a design file, which share one table. */
export async function openThreadSearchers(
  source: string,
  count: number,
  { memory }: Table = Table.ofMegabytes(DEFAULT_TABLE_MEGABYTES),
): Promise<Searcher> {
  const workerData: ThreadData = {
    source: absoluteDesign(source),
    hash: (await loadDesign(source)).hash,
    memory,
  };
  const threads = Array.from(
    { length: count },
    (): Thread => new WorkerClient(new URL('./searchThread.ts', import.meta.url), { workerData }),
  );
  const searchers = new ThreadSearchers(threads);
  try {
    await Promise.all(threads.map((thread) => thread.request('start')));
    return searchers;
  } catch (error) {
    await searchers.close();
    throw error;
  }
}
