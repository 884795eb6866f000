/**
 * Shares a search out by the rule that young brothers wait: a node's later moves go on offer only once its
 * first has been searched. Idle workers pull them from there, and other searchers borrow them.
 *
 * A worker is the right to have one job in flight, not a thread. Whichever worker finishes a node carries on in
 * that node's parent, so none ever waits for another.
 */
import { CancelScope } from './cancelScope.ts';

export interface SplitPoint {
  readonly depth: number;
  readonly startedAt: number;
  /** How many of the node's moves come before the one with this index. */
  placeOf(index: number): number;
  /** Searches one, and tells whether that ends the search of the others. */
  search(index: number, scope: CancelScope): Promise<boolean>;
}

export interface Loan<Kind extends SplitPoint> {
  readonly splitPoint: Kind;
  readonly indexes: readonly number[];
  /** Once it is cancelled, the loan must not be repaid. */
  readonly scope: CancelScope;
  /** The moves are searched, or else one of them has ended the search of all. */
  repay(cutOff: boolean): void;
  /** The moves go on offer again. */
  giveBack(): void;
}

export interface Lending {
  /** A shallower node is not worth an offer. */
  readonly leastDepth: number;
  /** What a loan's messages take. */
  readonly loanMs: number;
  now(): number;
  /** The surplus, or whether it waits, may have changed. */
  onChange(): void;
}

/** The best that can be borrowed. */
export interface Surplus {
  readonly appeal: number;
  readonly moves: number;
}

interface Offer<Kind extends SplitPoint> {
  readonly splitPoint: Kind;
  readonly scope: CancelScope;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
  /** The moves that nobody has taken, in their order. */
  queue: number[];
  readonly count: number;
  workers: number;
  loans: number;
  failedMoves: number;
  isSettled: boolean;
}

/** Each move that fails makes a cut-off less likely, and counts as so many plies, up to the third. */
const FAILURES = { plies: 4, most: 3 };

/** Big subtrees first, but not where few moves have failed yet: a cut-off there would waste the work. */
function appeal({ splitPoint, failedMoves, queue }: Offer<SplitPoint>): number {
  if (failedMoves >= FAILURES.most) return splitPoint.depth + FAILURES.plies * FAILURES.most;
  return splitPoint.depth + FAILURES.plies * failedMoves - splitPoint.placeOf(queue[0]);
}

/**
 * A guess. Depth says little in a selective search, but a node that has lasted tends to last as long again, until
 * half of its moves are gone.
 */
function timeLeft({ splitPoint, queue, count }: Offer<SplitPoint>, now: number): number {
  return (now - splitPoint.startedAt) * Math.min(1, (2 * queue.length) / count);
}

export class Scheduler<Kind extends SplitPoint> {
  /** Those with moves to take. */
  private readonly offers = new Set<Offer<Kind>>();
  /** The search starts with one at work. A repayment brings one too many, until any of them ends a move. */
  private busy = 1;

  constructor(
    private readonly workers: number,
    private readonly lending?: Lending,
  ) {}

  /** All that is left to search is out on loan. */
  get isWaiting(): boolean {
    return this.busy === 0;
  }

  get hasIdleWorker(): boolean {
    return this.busy < this.workers;
  }

  get surplus(): Surplus | null {
    const offer = this.bestToLend();
    return offer && { appeal: appeal(offer), moves: offer.queue.length };
  }

  /** Resolves once each of these moves is searched, one has cut off, or the scope is cancelled. */
  async share(splitPoint: Kind, indexes: number[], scope: CancelScope): Promise<void> {
    if (indexes.length <= 1 || (this.workers === 1 && !this.mayLend(splitPoint))) {
      for (const index of indexes) if (scope.cancelled() || (await splitPoint.search(index, scope))) return;
    } else if (!scope.cancelled()) {
      await new Promise<void>((resolve, reject) => {
        const offer: Offer<Kind> = {
          splitPoint,
          scope: new CancelScope(scope, () => this.abandon(offer)),
          resolve,
          reject,
          queue: indexes,
          count: indexes.length,
          workers: 0,
          loans: 0,
          failedMoves: splitPoint.placeOf(indexes[0]),
          isSettled: false,
        };
        this.offers.add(offer);
        this.pull(offer);
        this.employIdle();
      });
    }
  }

  /** Deals the best offer's moves like cards, to at most so many borrowers and to itself. */
  lend(borrowers: number): Loan<Kind>[] {
    const offer = this.bestToLend();
    if (!offer) return [];
    const { queue } = offer;
    const hand = (seat: number): number[] => queue.filter((_, turn) => turn % (borrowers + 1) === seat);
    offer.queue = hand(borrowers);
    if (offer.queue.length === 0) this.offers.delete(offer);
    return Array.from({ length: Math.min(borrowers, queue.length) }, (_, seat) =>
      this.loanOf(offer, hand(seat)),
    );
  }

  private mayLend({ depth }: SplitPoint): boolean {
    return this.lending !== undefined && depth >= this.lending.leastDepth;
  }

  private best(isWanted: (offer: Offer<Kind>) => boolean): Offer<Kind> | null {
    let best: Offer<Kind> | null = null;
    for (const offer of this.offers) {
      if (isWanted(offer) && (best === null || appeal(offer) > appeal(best))) best = offer;
    }
    return best;
  }

  private bestToLend(): Offer<Kind> | null {
    if (!this.lending) return null;
    const [{ loanMs }, now] = [this.lending, this.lending.now()];
    return this.best((offer) => this.mayLend(offer.splitPoint) && timeLeft(offer, now) >= loanMs);
  }

  private employIdle(): void {
    while (this.busy < this.workers) {
      // A node that no worker is in holds up all those above it.
      const offer = this.best(({ workers }) => workers === 0) ?? this.best(() => true);
      if (offer === null) break;
      this.busy++;
      this.pull(offer);
    }
    this.lending?.onChange();
  }

  private pull(offer: Offer<Kind>): void {
    const [index] = offer.queue.splice(0, 1);
    if (offer.queue.length === 0) this.offers.delete(offer);
    offer.workers++;
    offer.splitPoint.search(index, offer.scope).then(
      (cutOff) => {
        offer.workers--;
        offer.failedMoves++;
        this.proceed(offer, cutOff);
      },
      (error: unknown) => {
        this.settle(offer);
        offer.reject(error);
      },
    );
  }

  private loanOf(offer: Offer<Kind>, indexes: readonly number[]): Loan<Kind> {
    offer.loans++;
    const scope = new CancelScope(offer.scope, () => this.lending?.onChange());
    const close = (cutOff: boolean): void => {
      scope.leave();
      offer.loans--;
      this.busy++;
      this.proceed(offer, cutOff);
    };
    const repay = (cutOff: boolean): void => {
      offer.failedMoves += indexes.length;
      close(cutOff);
    };
    const giveBack = (): void => {
      offer.queue = [...offer.queue, ...indexes].sort((a, b) => a - b);
      this.offers.add(offer);
      close(false);
    };
    return { splitPoint: offer.splitPoint, indexes, scope, repay, giveBack };
  }

  /** Finds the next thing to do for a worker that stands at this node. */
  private proceed(offer: Offer<Kind>, cutOff: boolean): void {
    const isAlone = offer.workers === 0;
    const isExhausted = offer.scope.cancelled() || (offer.queue.length === 0 && offer.loans === 0);
    if (!offer.isSettled && (cutOff || (isAlone && isExhausted))) {
      this.settle(offer);
      return offer.resolve();
    }
    // A node keeps one worker, and the others look for the best work there is.
    if (isAlone && this.offers.has(offer) && this.busy <= this.workers) this.pull(offer);
    else this.busy--;
    this.employIdle();
  }

  /** A cancelled node with no worker in it needs one to leave it. */
  private abandon(offer: Offer<Kind>): void {
    this.offers.delete(offer);
    if (offer.isSettled || offer.workers > 0) return;
    this.busy++;
    this.proceed(offer, false);
  }

  /** Calls off the moves that are still being searched. */
  private settle(offer: Offer<Kind>): void {
    offer.isSettled = true;
    this.offers.delete(offer);
    if (offer.workers + offer.loans > 0) offer.scope.cancel();
    else offer.scope.leave();
    this.lending?.onChange();
  }
}
