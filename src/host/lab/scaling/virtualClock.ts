import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '../../engine/clock.ts';

interface Alarm {
  readonly at: number;
  call: (() => void) | null;
}

/** Time that stands still while code runs, and jumps to the next alarm when all of it waits. */
export class VirtualClock implements Clock {
  private time = 0;
  /** The latest first. */
  private readonly alarms: Alarm[] = [];

  now(): number {
    return this.time;
  }

  after(ms: number, call: () => void): () => void {
    const alarm: Alarm = { at: this.time + ms, call };
    this.alarms.splice(this.alarms.findLastIndex(({ at }) => at > alarm.at) + 1, 0, alarm);
    return () => (alarm.call = null);
  }

  /** Lets time pass until the work is done. It must wait for nothing but this clock. */
  async until<T>(work: Promise<T>): Promise<T> {
    let isDone = false;
    const finish = (): boolean => (isDone = true);
    work.then(finish, finish);
    for (await nextTurn(); !isDone; await nextTurn()) {
      const alarm = this.alarms.pop();
      if (!alarm) throw new Error('The work waits for something other than the virtual clock.');
      if (alarm.call) this.time = alarm.at;
      alarm.call?.();
    }
    return work;
  }
}
