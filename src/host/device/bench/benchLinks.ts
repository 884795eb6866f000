/**
 * Links to the lanes of benches. A bench and the host take turns, and the clock stands still between runs,
 * so the same jobs given at once meet the same cycles on any machine.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Link, LinkGroup, LinkListener } from '../link/link.ts';
import type { Bench, Order, Report } from './bench.ts';

/** The longest request and reply take under 2,000 cycles; the rest is for wrappers and for overshooting runs. */
const PATIENCE_CYCLES = 10_000;
const NO_BYTES: Uint8Array = new Uint8Array(0);

class LaneLink implements Link {
  readonly timeUnit = 'cycles';
  readonly patience: number;
  listener?: LinkListener;
  replies = 0;
  alarm = Infinity;
  resetIsDue = false;
  private unsent: Uint8Array[] = [];
  private readonly clock: BenchClock;

  constructor(clock: BenchClock, patience: number) {
    this.clock = clock;
    this.patience = patience;
  }

  now(): number {
    return this.clock.cycles;
  }

  listen(listener: LinkListener): void {
    this.listener = listener;
  }

  send(bytes: Uint8Array): void {
    this.unsent.push(bytes);
  }

  expect(replies: number, alarm: number = Infinity): void {
    this.replies = replies;
    this.alarm = alarm;
    if (replies > 0) this.clock.start();
  }

  reset(): void {
    this.resetIsDue = true;
    this.unsent = [];
  }

  takeOrder(lane: number): Order {
    const bytes = this.unsent.length > 1 ? new Uint8Array(Buffer.concat(this.unsent)) : this.unsent.at(0);
    const order = { lane, reset: this.resetIsDue, bytes: bytes ?? NO_BYTES, replies: this.replies };
    this.resetIsDue = false;
    this.unsent = [];
    return order;
  }
}

/** Runs a bench for as long as any of its lanes owes a reply. */
class BenchClock {
  readonly links: readonly LaneLink[];
  cycles = 0;
  private readonly bench: Bench;
  private state: 'idle' | 'running' | 'ended' = 'idle';

  constructor(bench: Bench, patience: number) {
    this.bench = bench;
    this.links = Array.from({ length: bench.lanes }, () => new LaneLink(this, patience));
  }

  start(): void {
    if (this.state !== 'idle') return;
    this.state = 'running';
    this.runWhileBusy().catch((error: Error) => {
      this.state = 'ended';
      for (const link of this.links) link.listener?.failed(error);
    });
  }

  close(): Promise<void> {
    this.state = 'ended';
    return this.bench.close();
  }

  private async runWhileBusy(): Promise<void> {
    for (;;) {
      // This gives the host its turn to refill the lanes, and the event loop its turn at timers and signals.
      await nextTurn();
      if (this.state === 'ended') return;
      const orders = this.links.flatMap((link, lane) => (link.replies > 0 ? link.takeOrder(lane) : []));
      if (orders.length === 0) break;
      const untilAlarm = Math.ceil(Math.min(...this.links.map((link) => link.alarm)) - this.cycles);
      const maxCycles = Math.max(1, Math.min(untilAlarm, this.bench.cyclesPerRun));
      this.deliver(await this.bench.run({ orders, maxCycles }));
    }
    this.state = 'idle';
  }

  private deliver({ cycles, outputs }: Report): void {
    this.cycles += cycles;
    for (const { lane, bytes, undefinedPort } of outputs) {
      const link = this.links[lane];
      if (!link.resetIsDue) link.listener?.received(bytes);
      if (!link.resetIsDue && undefinedPort) link.listener?.undefinedOutput(undefinedPort);
    }
    for (const link of this.links) if (link.replies > 0) link.listener?.tick();
  }
}

/** `backPressure` is the share of cycles in which the benches stall a port. Their clocks' counts add up. */
export function linkBenches(benches: readonly Bench[], backPressure: number = 0): LinkGroup {
  const patience = Math.round(PATIENCE_CYCLES / (1 - backPressure));
  const clocks = benches.map((bench) => new BenchClock(bench, patience));
  return {
    // Alternating between the benches spreads even a few jobs over all of them.
    links: clocks[0].links.flatMap((_, lane) => clocks.map((clock) => clock.links[lane])),
    elapsedCycles: () => clocks.reduce((sum, clock) => sum + clock.cycles, 0),
    close: async () => void (await Promise.all(clocks.map((clock) => clock.close()))),
  };
}
