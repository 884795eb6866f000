import type { z } from 'zod';
import type { Order, WorkKind } from './messages.ts';
import type { Member } from './roster.ts';

export interface Request<Result> {
  readonly kind: WorkKind;
  /** Tasks with one key had better go to one worker. */
  readonly key?: number;
  readonly resultSchema: z.ZodType<Result>;
  order(id: number): Order;
  resolve(result: Result): void;
  reject(error: Error): void;
}

/** A request, from when a coordinator takes it until it is answered or cancelled. */
export class Task {
  /** Each sending has a new id. There are two when a worker fell silent and another was asked as well. */
  readonly holders = new Map<number, Member>();
  isQueued = false;
  isSettled = false;
  /** How often a worker that was alive knew nothing of it. */
  losses = 0;

  constructor(readonly request: Request<unknown>) {}

  get needsWorker(): boolean {
    if (this.isSettled) return false;
    for (const holder of this.holders.values()) if (!holder.isSilent) return false;
    return true;
  }

  giveTo(member: Member, id: number): void {
    this.holders.set(id, member);
    member.tasks.set(id, this);
    member.load[this.request.kind]++;
  }

  /** Returns the credit to the worker that holds this sending. */
  takeBack(id: number): void {
    const member = this.holders.get(id);
    if (!member) return;
    this.holders.delete(id);
    member.tasks.delete(id);
    member.load[this.request.kind]--;
  }
}
