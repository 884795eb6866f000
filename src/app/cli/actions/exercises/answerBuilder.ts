import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { startWorker } from '../../../../platform/workers.ts';
import type { Built } from '../../../explorer/workshop/buildAnswer.ts';
import type { Exercise } from '../../../explorer/workshop/exercise.ts';
import { refusal, SECONDS_TO_BUILD, TOO_SLOW } from '../../../explorer/workshop/refusal.ts';

const MEGABYTES = 512;

/** Runs one student's code. An endless loop or a crash costs only the answer that has it. */
export class AnswerBuilder {
  private worker: Worker | null = null;

  async build({ id }: Exercise, code: string): Promise<Built> {
    const worker = (this.worker ??= await this.start());
    const stop = new AbortController();
    const { signal } = stop;
    const timer = setTimeout(() => stop.abort(), 1000 * SECONDS_TO_BUILD);
    const ended = once(worker, 'exit', { signal }).then(() =>
      Promise.reject(new Error('it ended its own thread')),
    );
    worker.postMessage({ id, code });
    try {
      const [built] = (await Promise.race([once(worker, 'message', { signal }), ended])) as [Built];
      return built;
    } catch (error) {
      const message = signal.aborted
        ? TOO_SLOW
        : `The code crashed: ${error instanceof Error ? error.message : String(error)}.`;
      await this.close();
      return refusal(message);
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = null;
  }

  private async start(): Promise<Worker> {
    const options = {
      stdout: true,
      stderr: true,
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: MEGABYTES },
    };
    const worker = startWorker(new URL('./answerWorker.ts', import.meta.url), options);
    // What the code prints is no part of the report, and a late crash is no fault of ours.
    for (const stream of [worker.stdout, worker.stderr]) stream.resume();
    await once(worker, 'message');
    return worker.on('error', () => undefined);
  }
}
