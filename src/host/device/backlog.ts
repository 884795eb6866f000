import type { Ticket } from './ticket.ts';

/** The jobs that wait their turn. Two stacks make every operation cheap, however long the queue. */
export class Backlog {
  /** The next job is last. */
  private front: Ticket[] = [];
  private back: Ticket[] = [];

  /** Counts withdrawn jobs too, until they reach the front. */
  get length(): number {
    return this.front.length + this.back.length;
  }

  add(ticket: Ticket): void {
    this.back.push(ticket);
  }

  /** Returns jobs that were taken but not done to the front, in the order given. */
  putBack(tickets: readonly Ticket[]): void {
    for (const ticket of tickets.toReversed()) {
      ticket.onAbort = null;
      if (ticket.aborted) ticket.withdraw();
      else this.front.push(ticket);
    }
  }

  peek(): Ticket | undefined {
    while (this.length > 0) {
      if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), []];
      const next = this.front[this.front.length - 1];
      if (!next.settled) return next;
      this.front.pop();
    }
    return undefined;
  }

  take(): Ticket | undefined {
    return this.peek() && this.front.pop();
  }

  rejectAll(error: Error): void {
    for (let ticket = this.take(); ticket; ticket = this.take()) ticket.reject(error);
  }
}
