/**
 * Subtrees that are out with other searchers. Their sizes differ a thousandfold and cannot be foreseen, so each goes
 * out whole, and one that lasts while workers are idle is called back to be shared. The table keeps what was done.
 */
import type { Clock } from '../clock.ts';
import { Scope } from './scope.ts';

export class Loans {
  /** The oldest first. */
  private readonly open = new Set<Scope>();

  constructor(
    private readonly clock: Clock,
    private readonly idleWorkers: () => number,
  ) {}

  /** Null if the subtree was called back. */
  async lend<Result>(
    scope: Scope,
    termMs: number,
    search: (scope: Scope) => Promise<Result>,
  ): Promise<Result | null> {
    const loan = new Scope(scope);
    const review = (): void => {
      if ([...this.open].indexOf(loan) < this.idleWorkers()) loan.cancel();
      else endReviews = this.clock.after(termMs, review);
    };
    let endReviews = this.clock.after(termMs, review);
    this.open.add(loan);
    try {
      const result = await search(loan);
      return loan.cancelled() && !scope.cancelled() ? null : result;
    } finally {
      endReviews();
      this.open.delete(loan);
      loan.leave();
    }
  }
}
