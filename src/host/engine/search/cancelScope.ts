import { setMaxListeners } from 'node:events';

/** A part of a search that can be called off, with all that it has started. */
export class CancelScope {
  private isCancelled = false;
  private children: Set<CancelScope> | null = null;
  private controller: AbortController | null = null;

  /** `onCancel` is not called for a scope that starts cancelled. */
  constructor(
    private readonly parent: CancelScope | null = null,
    private readonly onCancel?: () => void,
  ) {
    if (parent?.isCancelled) this.isCancelled = true;
    else if (parent) (parent.children ??= new Set()).add(this);
  }

  /** A method, so that the type checker does not take the answer to hold across an `await`. */
  cancelled(): boolean {
    return this.isCancelled;
  }

  /** Made on demand, since a signal costs more than a node does. */
  get signal(): AbortSignal {
    if (!this.controller) {
      this.controller = new AbortController();
      setMaxListeners(0, this.controller.signal);
      if (this.isCancelled) this.controller.abort();
    }
    return this.controller.signal;
  }

  cancel(): void {
    if (this.isCancelled) return;
    this.isCancelled = true;
    this.leave();
    this.children?.forEach((child) => child.cancel());
    this.onCancel?.();
    this.controller?.abort(CANCELLED);
  }

  /** For a scope whose work is over. */
  leave(): void {
    this.parent?.children?.delete(this);
  }
}

/** Saves building a stack trace for each abort. */
const CANCELLED = new Error('The search was called off.');
