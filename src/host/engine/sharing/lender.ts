/** A running subtree's end of its talk with the broker: it reports what it can spare, and lends that when asked. */
import { every, type Clock } from '../clock.ts';
import type { Expansion } from '../search/expansion.ts';
import { parseCode } from '../search/moveCode.ts';
import type { Loan, Scheduler } from '../search/scheduler.ts';
import type { Value } from '../search/scores.ts';
import { packValue, partOf, unpackValue } from './parts.ts';
import type { Connect, BrokerChannel } from './searcher.ts';
import type { Effort, Instruction, Outcome, Part, Report } from './subtree.ts';

const ROUTINE_MS = 100;
/** A surplus changes all the time. So the broker hears of that only once in the time of so many loans. */
const LOANS_PER_UPDATE = 16;

export class Lender {
  private readonly line: BrokerChannel;
  private readonly loans = new Map<number, Loan<Expansion>>();
  private nextLoan = 0;
  private best: Value | null = null;
  /** What the broker believes. */
  private told = { isWaiting: false, appeal: -Infinity, at: 0 };
  private isReviewDue = false;
  private isClosed = false;
  private readonly endRoutine: () => void;

  constructor(
    private readonly scheduler: Scheduler<Expansion>,
    connect: Connect,
    private readonly takeEffort: () => Effort,
    private readonly clock: Clock,
    private readonly loanMs: number,
  ) {
    this.line = connect((instruction) => this.obey(instruction));
    this.endRoutine = every(clock, ROUTINE_MS, () => this.report('routine'));
  }

  get isWaiting(): boolean {
    return this.scheduler.isWaiting;
  }

  /** One event changes several things, so the report waits until the search pauses. */
  notice(): void {
    if (this.isReviewDue) return;
    this.isReviewDue = true;
    queueMicrotask(() => {
      this.isReviewDue = false;
      if (this.hasNews()) this.report('change');
    });
  }

  noteBest(value: Value): void {
    this.best = value;
    this.report('change');
  }

  close(): void {
    this.isClosed = true;
    this.endRoutine();
    this.line.close();
  }

  private hasNews(): boolean {
    const { told, scheduler } = this;
    const appeal = scheduler.surplus?.appeal ?? -Infinity;
    const isStale = this.clock.now() - told.at > LOANS_PER_UPDATE * this.loanMs;
    if (appeal !== told.appeal && (isStale || told.appeal === -Infinity)) return true;
    if (scheduler.isWaiting !== told.isWaiting) return true;
    for (const { scope } of this.loans.values()) if (scope.cancelled()) return true;
    return false;
  }

  private obey(instruction: Instruction): void {
    if (this.isClosed) return;
    if (instruction.kind === 'repay') this.collect(instruction.loan, instruction.outcome);
    else this.report('ask', this.lend(instruction.borrowers));
  }

  private lend(borrowers: number): Report['lent'] {
    return this.scheduler.lend(borrowers).map((loan) => {
      const { task, moves, places, bestScore, isPrincipal } = loan.splitPoint.borrowing(loan.indexes);
      this.loans.set(this.nextLoan, loan);
      const role: Part['role'] = { kind: 'loan', places: [...places], bestScore, isPrincipal };
      return { loan: this.nextLoan++, part: partOf(task, moves, role) };
    });
  }

  private collect(number: number, outcome: Outcome | null): void {
    const loan = this.loans.get(number);
    this.loans.delete(number);
    if (!loan || loan.scope.cancelled()) return;
    const { splitPoint, indexes } = loan;
    if (outcome) loan.repay(splitPoint.takeBack(indexes, unpackValue(outcome), outcome.left.map(parseCode)));
    else loan.giveBack();
  }

  private report(occasion: Report['occasion'], lent: Report['lent'] = []): void {
    if (this.isClosed) return;
    for (const [number, { scope }] of this.loans) if (scope.cancelled()) this.loans.delete(number);
    const { isWaiting, surplus } = this.scheduler;
    this.told = { isWaiting, appeal: surplus?.appeal ?? -Infinity, at: this.clock.now() };
    const [loans, best] = [[...this.loans.keys()], this.best && packValue(this.best)];
    this.line.hear({ occasion, isWaiting, surplus, lent, loans, best, effort: this.takeEffort() });
  }
}
