import type { FullNode } from '../options/twin.ts';
import { INFINITE_SCORE } from '../protocol/jobs.ts';
import type { Evaluator } from './evaluator.ts';
import { NO_MOVE } from './move.ts';

export const NO_SCORE = -INFINITE_SCORE;

/** What the search keeps for one ply. Only the clock is set in a quiet node. */
export class Frame implements FullNode {
  height = 0;
  depth = 0;
  alpha = 0;
  beta = 0;
  clock = 0;
  inCheck = false;
  mayPrune = false;
  followsPass = false;
  firstMove = NO_MOVE;
  /** The score that an option has settled on, or conceded. */
  best = NO_SCORE;
  isSettled = false;
  private evaluated = NO_SCORE;

  constructor(
    readonly ply: number,
    private readonly evaluator: Evaluator,
  ) {}

  open(depth: number, alpha: number, beta: number): void {
    this.depth = depth;
    this.alpha = alpha;
    this.beta = beta;
    this.firstMove = NO_MOVE;
    this.best = this.evaluated = NO_SCORE;
    this.isSettled = false;
  }

  staticScore(): number {
    if (this.evaluated === NO_SCORE) this.evaluated = this.evaluator.score();
    return this.evaluated;
  }

  settle(score: number): true {
    this.best = score;
    return (this.isSettled = true);
  }

  concede(): true {
    this.best = this.alpha;
    return true;
  }
}
