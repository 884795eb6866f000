/**
 * A worker that can be stopped. Its `data:` address gives it an origin of its own, so it sees none of the page's storage,
 * and it inherits the page's security policy, which lets no request out.
 */
import { fromBase64 } from '../../circuit/packing.ts';
import { byId } from '../dom.ts';
import type { Tasks } from './worker.ts';

const LOADER = 'data:text/javascript,addEventListener("message",(event)=>(0,eval)(event.data),{once:true})';
/** The DSL tells a student's stack frames from its own by this folder. */
const SOURCE_URL = '/cassius/src/compiler/hdl/workshop.js';

let script: string | undefined;

export class TooSlow extends Error {}

export class Sandbox {
  private readonly worker = new Worker(LOADER);
  private readonly ready: Promise<unknown>;

  constructor() {
    script ??= `${new TextDecoder().decode(fromBase64(byId('workshop-worker').textContent))}\n//# sourceURL=${SOURCE_URL}`;
    this.ready = this.answerTo(script);
    // A student's error is no fault of the page's.
    this.worker.addEventListener('error', (event) => event.preventDefault());
  }

  /** One at a time. After a `TooSlow` it is of no more use. */
  async run<Name extends keyof Tasks>(
    seconds: number,
    task: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    await this.ready;
    let timer = 0;
    const late = new Promise<never>(
      (_, reject) => (timer = window.setTimeout(() => reject(new TooSlow()), 1000 * seconds)),
    );
    const answer = await Promise.race([this.answerTo({ task, args }), late]).finally(() =>
      clearTimeout(timer),
    );
    return answer as Awaited<ReturnType<Tasks[Name]>>;
  }

  stop(): void {
    this.worker.terminate();
  }

  private answerTo(message: unknown): Promise<unknown> {
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => {
      this.worker.onmessage = ({ data }: MessageEvent<unknown>) => resolve(data);
      this.worker.onerror = ({ message: cause }) => reject(new Error(cause));
    });
  }
}
