/** The search of one node's moves. Several workers may be in `search` at once, each with a move of its own. */
import { INFINITE_SCORE } from '../../../machine/protocol/jobs.ts';
import type { Task } from './frontier.ts';
import type { MoveCode } from './moveCode.ts';
import type { TreeNode } from './node.ts';
import { isQuietMove } from './ordering.ts';
import type { Brothers } from './scheduler.ts';
import type { Scope } from './scope.ts';
import { bare, isMateScore, type Value } from './scores.ts';
import { futilityCeiling, lateMoveReduction, raisesAttack } from './selectivity.ts';
import type { Survey } from './surveyor.ts';
import type { TreeSearch } from './treeSearch.ts';

export class Expansion implements Brothers {
  readonly depth: number;
  readonly count: number;
  /** It has moves only once it is above the task's alpha. */
  best: Value = bare(-INFINITE_SCORE);
  private alpha: number;
  private readonly isPrincipal: boolean;

  /** `onBest` hears of each move that raises alpha. */
  constructor(
    private readonly tree: TreeSearch,
    private readonly task: Task,
    private readonly survey: Survey,
    private readonly moves: readonly MoveCode[],
    private readonly onBest?: (value: Value) => void,
  ) {
    this.depth = task.depth;
    this.count = moves.length;
    this.alpha = task.alpha;
    this.isPrincipal = task.beta - task.alpha > 1;
  }

  async search(index: number, scope: Scope): Promise<boolean> {
    const { surveyor, ordering } = this.tree.workshop;
    const { on } = this.tree.brief;
    const { node, beta } = this.task;
    const move = this.moves[index];
    const child = node.after(move);
    const after = surveyor.survey(child);
    const givesCheck = after.inCheck;
    const depth = this.depth - (on.CheckExtension && givesCheck ? 0 : 1);

    let reduction = 0;
    if (index > 0 && !givesCheck && !this.survey.inCheck && isQuietMove(node.position, move)) {
      const promise =
        ordering.merit(node, move, on) + Number(this.isPrincipal) + Number(raisesAttack(this.survey, after));
      if (on.LateMoveReductions) reduction = lateMoveReduction(this.depth, index, promise);
      const ceiling = futilityCeiling(this.survey, after, this.depth, on);
      if (ceiling <= this.alpha && this.mayPrune()) return this.weigh(index, bare(0 - ceiling));
    }

    // Each stage reads alpha afresh, since another worker may have raised it.
    const { PrincipalVariationSearch: scouts } = on;
    let isOpen = true;
    let reply = bare(0);
    if (reduction > 0) [reply, isOpen] = await this.scout(child, depth - reduction, scope);
    if (isOpen && index > 0 && scouts && this.isPrincipal)
      [reply, isOpen] = await this.scout(child, depth, scope);
    if (isOpen)
      reply = await this.tree.search({ node: child, depth, alpha: 0 - beta, beta: 0 - this.alpha, scope });
    return !scope.cancelled() && this.weigh(index, reply);
  }

  /** Not at the root, nor while every move so far is mated, nor in the hunt for a quicker mate. */
  private mayPrune(): boolean {
    return this.task.node.ply > 0 && !isMateScore(this.best.score) && !isMateScore(this.alpha);
  }

  /** A search with a null window, and whether the move may beat alpha. */
  private async scout(node: TreeNode, depth: number, scope: Scope): Promise<[Value, boolean]> {
    const beta = 0 - this.alpha;
    const reply = await this.tree.search({ node, depth, alpha: beta - 1, beta, scope });
    return [reply, reply.score < beta];
  }

  private weigh(index: number, reply: Value): boolean {
    const { node, beta } = this.task;
    const score = 0 - reply.score;
    // A brother may have cut off in the same instant.
    if (score <= this.best.score || this.best.score >= beta) return false;
    if (score <= this.alpha) {
      this.best = bare(score);
      return false;
    }
    const move = this.moves[index];
    this.best = { score, moves: [move, ...reply.moves] };
    this.onBest?.(this.best);
    if (score < beta) this.alpha = score;
    else
      this.tree.workshop.ordering.learn(
        node,
        move,
        this.moves.slice(0, index),
        this.depth,
        this.tree.brief.on,
      );
    return score >= beta;
  }
}
