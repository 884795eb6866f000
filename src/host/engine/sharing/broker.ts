/**
 * The middle of a search that is spread over threads or machines. The root goes to one searcher, and for each that is
 * idle the broker asks the busiest for moves. It searches nothing itself, so it is free whenever it is needed.
 */
import { positionsOf } from '../../../machine/chess/game.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { Clock } from '../clock.ts';
import type { SearchContext, Task } from '../search/frontier.ts';
import { uciOf, type MoveCode } from '../search/moveCode.ts';
import type { Tree } from '../search/rootSearch.ts';
import type { Surplus } from '../search/scheduler.ts';
import { CancelScope } from '../search/cancelScope.ts';
import { bare, type Value } from '../search/scores.ts';
import { SWITCH_NAMES } from '../search/switches.ts';
import { partOf, unpackValue } from './parts.ts';
import type { BrokerChannel, Searcher } from './searcher.ts';
import {
  MAX_BORROWERS,
  type Instruction,
  type Outcome,
  type Part,
  type PartValue,
  type Report,
} from './subtree.ts';

/** After so long, an ask has been lost or its searcher is stuck, and others are asked. */
const ASK_MS = 100;
/** Each ask moves the estimate of a loan's delay one step its way, so that it settles on the median. */
const LOAN_MS = { first: 1, step: 1.2 };

/** A running subtree, as the broker last heard of it. */
interface Account {
  readonly tell: (instruction: Instruction) => void;
  readonly loans: Map<number, CancelScope>;
  nextLoan: number;
  isWaiting: boolean;
  surplus: Surplus | null;
  ask: { readonly borrowers: number; readonly at: number } | null;
}

/** What all the parts of one root's search share. */
interface Round {
  readonly onBest: (best: PartValue) => void;
  readonly fail: (error: unknown) => void;
}

function wrongAnswer(what: string, cause?: unknown): ToolError {
  return new ToolError(`A worker gave a wrong answer. ${what}`, { cause });
}

function checkValue({ moves, alpha }: Part, { score, variation }: PartValue): void {
  const move = variation.at(0);
  if (score > alpha !== (move !== undefined))
    throw wrongAnswer('A score has a move if it beats alpha, and only then.');
  if (move && !moves.includes(move)) throw wrongAnswer(`It was not asked about ${move}.`);
}

function rootValue(start: Position, part: Part, value: PartValue): Value {
  checkValue(part, value);
  try {
    positionsOf({ start, moves: value.variation });
  } catch (cause) {
    throw wrongAnswer(cause instanceof Error ? cause.message : '', cause);
  }
  return unpackValue(value);
}

export class Broker implements Tree {
  private readonly accounts = new Set<Account>();
  private loanMs = LOAN_MS.first;

  /** `mostAtWork` is 0 for as many subtrees as the searcher has room for. */
  constructor(
    private readonly searcher: Searcher,
    readonly context: SearchContext,
    private readonly mostAtWork: number,
    private readonly clock: Clock,
  ) {}

  searchRoot(
    task: Task,
    moves: readonly MoveCode[],
    favourites: readonly MoveCode[],
    onBest: (value: Value) => void,
  ): Promise<Value> {
    const part = partOf(task, moves, { kind: 'root', favourites: favourites.map(uciOf) });
    const scope = new CancelScope(task.scope);
    let bestScore = task.alpha;
    const weigh = (value: PartValue): void => {
      if (value.score <= bestScore) return;
      bestScore = value.score;
      onBest(rootValue(task.node.position, part, value));
    };
    return new Promise<Outcome | null>((resolve, reject) => {
      this.search(part, scope, { onBest: weigh, fail: reject }).then(resolve, reject);
    })
      .then((outcome) => {
        if (!outcome) return bare(0);
        weigh(outcome);
        return rootValue(task.node.position, part, outcome);
      })
      .finally(() => scope.cancel());
  }

  /** Null only if the scope is cancelled. */
  private async search(part: Part, scope: CancelScope, round: Round): Promise<Outcome | null> {
    const { on, stamp, coreDepth, meter } = this.context;
    const off = SWITCH_NAMES.filter((name) => !on[name]);
    while (!scope.cancelled()) {
      const subtree = {
        part,
        nodeLimit: meter.nodesLeft ?? null,
        coreDepth,
        off,
        loanMs: this.loanMs,
        ...stamp,
      };
      const connect = (tell: Account['tell']): BrokerChannel => this.open(tell, scope, round);
      const { outcome, effort } = await this.searcher.search(subtree, scope.signal, connect);
      meter.add(effort.nodes, effort.cycles);
      if (outcome && !scope.cancelled()) return outcome;
      // It reached a node limit that we have not, so the news of some nodes was lost.
      if (!scope.cancelled() && subtree.nodeLimit === null)
        throw wrongAnswer('It gave up a search that was not stopped.');
    }
    return null;
  }

  private open(tell: Account['tell'], scope: CancelScope, round: Round): BrokerChannel {
    const account: Account = {
      tell,
      loans: new Map(),
      nextLoan: 0,
      isWaiting: false,
      surplus: null,
      ask: null,
    };
    const all = new CancelScope(scope, () => this.accounts.delete(account));
    if (!all.cancelled()) this.accounts.add(account);
    return {
      hear: (report) => {
        try {
          this.context.meter.add(report.effort.nodes, report.effort.cycles);
          if (all.cancelled()) return;
          if (report.best) round.onBest(report.best);
          this.update(account, report);
          for (const { loan, part } of report.lent)
            this.place(account, loan, part, new CancelScope(all), round);
          this.balance();
        } catch (error) {
          round.fail(error);
        }
      },
      close: () => all.cancel(),
    };
  }

  private update(account: Account, { occasion, isWaiting, surplus, loans, lent }: Report): void {
    account.isWaiting = isWaiting;
    account.surplus = surplus;
    if (occasion === 'ask' && account.ask) {
      this.loanMs *= this.clock.now() - account.ask.at > this.loanMs ? LOAN_MS.step : 1 / LOAN_MS.step;
      account.ask = null;
    }
    // A cut-off has made these useless.
    for (const [loan, scope] of account.loans) if (!loans.includes(loan)) scope.cancel();
    if (occasion !== 'routine' || lent.length > 0) return;
    // Such a loan was lost on its way here, or its repayment on the way back. If that is only late, it comes first.
    for (const loan of loans)
      if (!account.loans.has(loan)) account.tell({ kind: 'repay', loan, outcome: null });
  }

  private place(account: Account, loan: number, part: Part, scope: CancelScope, round: Round): void {
    if (loan < account.nextLoan) return scope.leave();
    account.nextLoan = loan + 1;
    account.loans.set(loan, scope);
    this.search(part, scope, round)
      .then((outcome) => {
        account.loans.delete(loan);
        scope.leave();
        if (outcome) {
          checkValue(part, outcome);
          account.tell({ kind: 'repay', loan, outcome });
        }
        this.balance();
      })
      .catch(round.fail);
  }

  /** Asks for as many parts as there are idle searchers, the most appealing first. */
  private balance(): void {
    let idle = this.searcher.idle;
    if (idle <= 0) return;
    const now = this.clock.now();
    const lenders: [Account, Surplus][] = [];
    if (this.mostAtWork > 0) {
      const atWork = [...this.accounts].filter(({ isWaiting }) => !isWaiting).length;
      idle = Math.min(idle, this.mostAtWork - atWork);
    }
    for (const account of this.accounts) {
      if (account.ask && now - account.ask.at > ASK_MS) account.ask = account.surplus = null;
      if (account.ask) idle -= account.ask.borrowers;
      else if (account.surplus) lenders.push([account, account.surplus]);
    }
    for (const [account, { moves }] of lenders.sort(([, a], [, b]) => b.appeal - a.appeal)) {
      const borrowers = Math.min(idle, moves, MAX_BORROWERS);
      if (borrowers <= 0) return;
      idle -= borrowers;
      account.ask = { borrowers, at: now };
      account.tell({ kind: 'ask', borrowers });
    }
  }
}
