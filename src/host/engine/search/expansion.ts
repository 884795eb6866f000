/** The search of one node's moves. Several workers may be in `search` at once, each with a move of its own. */
import { INFINITE_SCORE } from '../../../machine/protocol/jobs.ts';
import type { Clock } from '../clock.ts';
import type { SearchContext, Task } from './frontier.ts';
import type { MoveCode } from './moveCode.ts';
import type { TreeNode } from './node.ts';
import type { NodeEvaluation } from './nodeEvaluator.ts';
import { isQuietMove } from './ordering.ts';
import type { SplitPoint, Scheduler } from './scheduler.ts';
import type { CancelScope } from './cancelScope.ts';
import { bare, isMateScore, type Value } from './scores.ts';
import type { SearchMemory } from './searchMemory.ts';
import { futilityCeiling, lateMoveReduction, raisesAttack } from './selectivity.ts';

/** Some of a node's later moves, for another searcher to try with a null window. */
export interface Borrowing {
  readonly task: Task;
  readonly moves: readonly MoveCode[];
  readonly places: readonly number[];
  /** Of the node's other moves so far, and at most alpha. */
  readonly bestScore: number;
  readonly isPrincipal: boolean;
}

/** What searches a node's children. */
interface ChildSearch {
  readonly context: SearchContext;
  readonly clock: Clock;
  readonly memory: SearchMemory;
  readonly scheduler: Scheduler<Expansion>;
  search(task: Task): Promise<Value>;
}

interface ExpansionOptions {
  /** Hears of each move that raises alpha. */
  readonly onBest?: (value: Value) => void;
  readonly borrowing?: Borrowing;
}

export class Expansion implements SplitPoint {
  readonly depth: number;
  readonly startedAt: number;
  /** It has moves only once it is above the task's alpha. */
  private best: Value;
  private alpha: number;
  private readonly hasWindow: boolean;
  private readonly isPrincipal: boolean;
  private readonly isSearched: boolean[];
  /** A move that beat alpha with a null window. The other moves are called off until its score is known. */
  private challenger: number | null = null;

  constructor(
    private readonly tree: ChildSearch,
    private readonly task: Task,
    private readonly evaluation: NodeEvaluation,
    private readonly moves: readonly MoveCode[],
    private readonly circumstances: ExpansionOptions,
  ) {
    const { borrowing } = circumstances;
    this.depth = task.depth;
    this.startedAt = tree.clock.now();
    this.best = bare(borrowing?.bestScore ?? -INFINITE_SCORE);
    this.alpha = task.alpha;
    this.hasWindow = task.beta - task.alpha > 1;
    this.isPrincipal = borrowing?.isPrincipal ?? this.hasWindow;
    this.isSearched = moves.map(() => false);
  }

  /** The first move is searched alone, as is each that may take its place, and the rest on any worker that is idle. */
  async run(): Promise<Value> {
    const { scope } = this.task;
    if (this.placeOf(0) === 0 && (await this.search(0, scope))) return this.best;
    for (;;) {
      await this.tree.scheduler.share(this, this.unsearched(), scope);
      const index = this.challenger;
      if (index === null) return this.best;
      this.challenger = null;
      const child = this.task.node.after(this.moves[index]);
      const depth = this.depthAfter(this.tree.memory.evaluator.evaluate(child));
      if (await this.measure(index, child, depth, scope)) return this.best;
    }
  }

  placeOf(index: number): number {
    return this.circumstances.borrowing?.places[index] ?? index;
  }

  /** The moves that a cut-off has left. */
  left(): MoveCode[] {
    return this.unsearched().map((index) => this.moves[index]);
  }

  borrowing(indexes: readonly number[]): Borrowing {
    const { alpha, isPrincipal } = this;
    return {
      task: { ...this.task, alpha, beta: alpha + 1 },
      moves: indexes.map((index) => this.moves[index]),
      places: indexes.map((index) => this.placeOf(index)),
      bestScore: this.best.score,
      isPrincipal,
    };
  }

  /** Takes in what a borrower found, and tells whether that ends the brothers' search. */
  takeBack(indexes: readonly number[], { score, moves }: Value, left: readonly MoveCode[]): boolean {
    const winner = indexes.find((index) => this.moves[index] === moves[0]);
    for (const index of indexes)
      this.isSearched[index] = index !== winner && !left.includes(this.moves[index]);
    if (winner !== undefined)
      return this.hasWindow ? this.challenge(winner) : this.weigh(winner, bare(0 - score));
    if (score > this.best.score) this.best = bare(score);
    return false;
  }

  async search(index: number, scope: CancelScope): Promise<boolean> {
    const { evaluator, ordering } = this.tree.memory;
    const { on } = this.tree.context;
    const { node } = this.task;
    const [move, place] = [this.moves[index], this.placeOf(index)];
    const child = node.after(move);
    const after = evaluator.evaluate(child);
    const depth = this.depthAfter(after);

    let reduction = 0;
    if (place > 0 && !after.inCheck && !this.evaluation.inCheck && isQuietMove(node.position, move)) {
      const promise =
        ordering.merit(node, move, on) +
        Number(this.isPrincipal) +
        Number(raisesAttack(this.evaluation, after));
      if (on.LateMoveReductions) reduction = lateMoveReduction(this.depth, place, promise);
      const ceiling = futilityCeiling(this.evaluation, after, this.depth, on);
      if (ceiling <= this.alpha && this.mayPrune()) return this.weigh(index, bare(0 - ceiling));
    }

    if (reduction > 0) {
      const [reply, mayBeatAlpha] = await this.scout(child, depth - reduction, scope);
      if (!mayBeatAlpha) return !scope.cancelled() && this.weigh(index, reply);
    }
    if (place === 0 || !this.hasWindow || !on.PrincipalVariationSearch)
      return this.measure(index, child, depth, scope);
    const [reply, mayBeatAlpha] = await this.scout(child, depth, scope);
    return !scope.cancelled() && (mayBeatAlpha ? this.challenge(index) : this.weigh(index, reply));
  }

  private unsearched(): number[] {
    const indexes = [];
    for (let index = 0; index < this.moves.length; index++) if (!this.isSearched[index]) indexes.push(index);
    return indexes;
  }

  private depthAfter({ inCheck }: NodeEvaluation): number {
    return this.depth - (inCheck && this.tree.context.on.CheckExtension ? 0 : 1);
  }

  /** Not at the root, nor while every move so far is mated, nor in the hunt for a quicker mate. */
  private mayPrune(): boolean {
    return this.task.node.ply > 0 && !isMateScore(this.best.score) && !isMateScore(this.alpha);
  }

  /** A search with a null window, and whether the move may beat alpha. */
  private async scout(node: TreeNode, depth: number, scope: CancelScope): Promise<[Value, boolean]> {
    const beta = 0 - this.alpha;
    const reply = await this.tree.search({ node, depth, alpha: beta - 1, beta, scope });
    return [reply, reply.score < beta];
  }

  /** A search with the node's whole window, and whether it cut off. */
  private async measure(index: number, node: TreeNode, depth: number, scope: CancelScope): Promise<boolean> {
    const reply = await this.tree.search({
      node,
      depth,
      alpha: 0 - this.task.beta,
      beta: 0 - this.alpha,
      scope,
    });
    return scope.cancelled() || this.weigh(index, reply);
  }

  /** Of two in the same instant, the second stays unsearched. */
  private challenge(index: number): true {
    this.challenger ??= index;
    return true;
  }

  private weigh(index: number, reply: Value): boolean {
    const { node, beta } = this.task;
    const score = 0 - reply.score;
    // A brother may have cut off in the same instant.
    if (this.best.score >= beta) return true;
    this.isSearched[index] = true;
    if (score <= this.best.score) return false;
    const move = this.moves[index];
    this.best = score > this.alpha ? { score, moves: [move, ...reply.moves] } : bare(score);
    if (score <= this.alpha) return false;
    this.circumstances.onBest?.(this.best);
    if (score < beta) this.alpha = score;
    // For the lender of a principal node's move, this is no cut-off.
    else if (this.hasWindow || !this.isPrincipal)
      this.tree.memory.ordering.learn(
        node,
        move,
        this.moves.slice(0, index),
        this.depth,
        this.tree.context.on,
      );
    return score >= beta;
  }
}
