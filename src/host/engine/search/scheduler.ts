/**
 * Shares a search out by the rule that young brothers wait: a node's later moves go on offer only once its
 * first has been searched, and idle workers pull them from there.
 *
 * A worker is the right to have one job in flight, not a thread. Whichever worker finishes a node carries on in
 * that node's parent, so none ever waits for another.
 */
import { Scope } from './scope.ts';

export interface Brothers {
  readonly depth: number;
  /** The count of the node's moves. The first has been searched. */
  readonly count: number;
  /** Searches one, and tells whether it cut off. */
  search(index: number, scope: Scope): Promise<boolean>;
}

interface Offer {
  readonly brothers: Brothers;
  readonly scope: Scope;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
  next: number;
  workers: number;
  finishedMoves: number;
  isSettled: boolean;
}

/** Big subtrees first, but not where few moves have failed yet: a cut-off there would waste the work. */
function appeal({ brothers, finishedMoves, next }: Offer): number {
  return brothers.depth + 4 * Math.min(finishedMoves, 3) - (finishedMoves < 3 ? next : 0);
}

export class Scheduler {
  private readonly offers = new Set<Offer>();
  /** The search starts with one at work. */
  private busy = 1;

  /** `workers` is asked afresh each time, since workers come and go. */
  constructor(private readonly workers: () => number) {}

  get idleWorkers(): number {
    return this.workers() - this.busy;
  }

  /** Resolves once every brother is searched, one has cut off, or the scope is cancelled. */
  async share(brothers: Brothers, scope: Scope): Promise<void> {
    let next = 1;
    for (; this.workers() <= 1 || next === brothers.count - 1; next++) {
      if (next >= brothers.count || scope.cancelled() || (await brothers.search(next, scope))) return;
    }
    if (next >= brothers.count) return;
    return new Promise((resolve, reject) => {
      const progress = { next, workers: 0, finishedMoves: next, isSettled: false };
      const offer = { brothers, scope: new Scope(scope), resolve, reject, ...progress };
      this.offers.add(offer);
      this.pull(offer);
      this.employIdle();
    });
  }

  private employIdle(): void {
    while (this.busy < this.workers()) {
      let best: Offer | null = null;
      for (const offer of this.offers) {
        if (!offer.scope.cancelled() && (best === null || appeal(offer) > appeal(best))) best = offer;
      }
      if (best === null) return;
      this.busy++;
      this.pull(best);
    }
  }

  private pull(offer: Offer): void {
    const index = offer.next++;
    if (offer.next === offer.brothers.count) this.offers.delete(offer);
    offer.workers++;
    offer.brothers.search(index, offer.scope).then(
      (cutOff) => this.returned(offer, cutOff),
      (error: unknown) => {
        this.settle(offer);
        offer.reject(error);
      },
    );
  }

  private returned(offer: Offer, cutOff: boolean): void {
    offer.finishedMoves++;
    const isLast = --offer.workers === 0;
    const hasMore = offer.next < offer.brothers.count && !offer.scope.cancelled();
    if (!offer.isSettled && (cutOff || (isLast && !hasMore))) {
      this.settle(offer);
      return offer.resolve();
    }
    // A node always keeps one worker, and the others look for the best work there is.
    if (isLast && hasMore) this.pull(offer);
    else this.busy--;
    this.employIdle();
  }

  /** Calls off the brothers that are still being searched. */
  private settle(offer: Offer): void {
    offer.isSettled = true;
    this.offers.delete(offer);
    if (offer.workers > 0) offer.scope.cancel();
    else offer.scope.leave();
  }
}
