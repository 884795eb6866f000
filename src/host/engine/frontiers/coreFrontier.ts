/** The usual frontier: a device's cores search the last plies. */
import { formatFen } from '../../../machine/chess/fen.ts';
import { findUciMove } from '../../../machine/chess/rules.ts';
import type { SearchJob, SearchResult } from '../../../machine/protocol/jobs.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { Device } from '../../device/device.ts';
import type { SearchContext, Frontier, HandOver, Task } from '../search/frontier.ts';
import { parseCode } from '../search/moveCode.ts';
import { lineTo } from '../search/node.ts';
import { bare, type Value } from '../search/scores.ts';
import { USUAL_CORE_DEPTH } from './linkSpeed.ts';

export interface CoreTraits {
  readonly workers: number;
  /** The plies to hand over, unless `CoreDepth` says otherwise. */
  readonly usualDepth: number;
  readonly readsHistory: boolean;
}

export class CoreFrontier implements Frontier {
  readonly workers: number;

  constructor(
    private readonly device: Device,
    private readonly traits: CoreTraits,
  ) {
    this.workers = traits.workers;
  }

  depthTaken({ coreDepth, on }: SearchContext): HandOver {
    const other = Math.min(coreDepth ?? this.traits.usualDepth, this.device.hello.maxDepth);
    const principal = coreDepth === null ? Math.min(other, USUAL_CORE_DEPTH) : other;
    // Without the table, the score must not depend on who is idle, and the host sees draws that a core does not.
    return { principal, other, whileIdle: on.TranspositionTable ? Math.max(principal, other - 1) : other };
  }

  async search(task: Task, { on, meter }: SearchContext): Promise<Value> {
    const { node, depth, alpha, beta, scope } = task;
    const job: SearchJob = {
      kind: 'search',
      position: on.FiftyMoves ? node.position : { ...node.position, halfmoveClock: 0 },
      depth,
      alpha,
      beta,
      rootPly: node.ply,
      nodeLimit: meter.nodesLeft,
      history: this.traits.readsHistory && on.Threefold ? lineTo(node, node.reach).moves : undefined,
    };
    const result = await this.device.run(job, { signal: scope.signal });
    meter.add(result.nodes, result.cycles);
    return scope.cancelled() ? bare(0) : this.valueOf(task, result);
  }

  private valueOf({ node, alpha, beta }: Task, { status, score, bestMove }: SearchResult): Value {
    const fault = (what: string): ToolError =>
      new ToolError(`The ${this.device.name} device ${what} in ${formatFen(node.position)}.`);
    if (status !== 'done') throw fault('gave up a search that was not stopped,');
    if (bestMove === null || score <= alpha) return bare(score);
    // Only a move inside an open window can reach a variation; the table's moves are matched against legal ones.
    if (beta - alpha > 1 && !findUciMove(node.position, bestMove))
      throw fault(`played the illegal ${bestMove}`);
    return { score, moves: [parseCode(bestMove)] };
  }
}
