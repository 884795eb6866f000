/** A link over a line that can lose or damage bytes, and that cannot reset its core. */
import type { Link, LinkListener } from '../link/link.ts';

export interface SerialLine {
  write(bytes: Uint8Array): void;
  listen(listener: Pick<LinkListener, 'received' | 'failed'>): void;
  close(): Promise<void>;
}

/** Calls `tick` every `ms` milliseconds, until the function that it returns is called. */
export type Ticker = (ms: number, tick: () => void) => () => void;

export const realTicker: Ticker = (ms, tick) => {
  const timer = setInterval(tick, ms);
  return () => clearInterval(timer);
};

export const TICK_MS = 25;
const MAX_SLOWNESS = 16;
const SLOWING = Math.SQRT2;
const QUICKENING = 0.95;

/**
 * Its time is a count of ticks, not the wall's, so a host that was held up does not blame the board. Its
 * patience grows with each time-out and shrinks with each answer, which suits a simulated board too.
 */
export class LineLink implements Link {
  readonly timeUnit = 'ms';
  private listener?: LinkListener;
  private ticks = 0;
  private slowness = 1;
  private stopTicking: (() => void) | null = null;
  private failure: Error | null = null;

  constructor(
    private readonly line: SerialLine,
    private readonly ticker: Ticker,
    private readonly leastPatience: number,
  ) {
    line.listen({
      received: (bytes) => this.listener?.received(bytes),
      failed: (error) => this.fail(error),
    });
  }

  get patience(): number {
    return Math.round(this.leastPatience * this.slowness);
  }

  waitLonger(): void {
    this.slowness = Math.min(this.slowness * SLOWING, MAX_SLOWNESS);
  }

  waitLess(): void {
    this.slowness = Math.max(this.slowness * QUICKENING, 1);
  }

  now(): number {
    return this.ticks * TICK_MS;
  }

  listen(listener: LinkListener): void {
    this.listener = listener;
    const { failure } = this;
    if (failure) queueMicrotask(() => listener.failed(failure));
  }

  send(bytes: Uint8Array): void {
    if (!this.failure) this.line.write(bytes);
  }

  expect(replies: number): void {
    if (replies > 0 && !this.failure) {
      this.stopTicking ??= this.ticker(TICK_MS, () => {
        this.ticks++;
        this.listener?.tick();
      });
    } else {
      this.stopTicking?.();
      this.stopTicking = null;
    }
  }

  reset(): void {
    // No wire resets a board: a new epoch has to do.
  }

  /** Whoever still waits for a reply gets `reason`. */
  close(reason: Error): Promise<void> {
    this.fail(reason);
    return this.line.close();
  }

  private fail(error: Error): void {
    if (this.failure) return;
    this.failure = error;
    this.expect(0);
    this.listener?.failed(error);
  }
}
