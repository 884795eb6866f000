import { setImmediate as nextTurn } from 'node:timers/promises';
import { helloOf, type Design } from '../../../machine/design/design.ts';
import type { Hello } from '../../../machine/protocol/codes.ts';
import type { Job, ResultOf } from '../../../machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../machine/reference/engine.ts';
import type { Device, RunOptions } from '../../device/device.ts';

/** The event loop gets a turn this often, so that a `stop`, a deadline or an idle searcher is heard. */
const TURN_MS = 0.2;
/** The reference asks whether to abort every 1,024 nodes, so this is about 15 ms. */
const ASKS_ALLOWED = 14;

/**
 * The model on the search's own thread, since a job of three plies costs less than a message. The rare job that
 * would hold the thread too long is run again on `far`, the model in a thread. Jobs are self-contained, so the
 * result is the same. It takes sound jobs only.
 */
export class InProcessModel implements Device {
  readonly name = 'model';
  readonly hello: Hello;
  readonly capacity = 1;
  private readonly engine: ReferenceEngine;
  private nextTurnAt = 0;
  private asks = 0;
  private readonly hooks = { shouldAbort: (): boolean => ++this.asks > ASKS_ALLOWED };

  constructor(
    design: Design,
    private readonly far: Device,
  ) {
    this.hello = helloOf(design);
    this.engine = new ReferenceEngine(design);
  }

  async run<J extends Job>(job: J, options?: RunOptions): Promise<ResultOf<J>> {
    if (performance.now() > this.nextTurnAt) {
      await nextTurn();
      this.nextTurnAt = performance.now() + TURN_MS;
    }
    this.asks = 0;
    const result = this.engine.run(job, this.hooks);
    return this.asks > ASKS_ALLOWED ? this.far.run(job, options) : result;
  }

  elapsedCycles(): null {
    return null;
  }

  close(): Promise<void> {
    return this.far.close();
  }
}
