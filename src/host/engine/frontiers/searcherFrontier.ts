/** The frontier of a search that is spread over threads or machines, each with a host search of its own. */
import { formatFen } from '../../../machine/chess/fen.ts';
import { positionsOf } from '../../../machine/chess/game.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { Brief, Frontier, HandOver, Task } from '../search/frontier.ts';
import { parseCode } from '../search/moveCode.ts';
import { lineTo } from '../search/node.ts';
import { bare, type Value } from '../search/scores.ts';
import { SWITCH_NAMES } from '../search/switches.ts';
import type { Searcher, Subtree } from '../subtree.ts';

/** How finely a search is split. Below these, the parts of a subtree would cost less than their messages. */
export interface Grain {
  readonly leastDepth: number;
  readonly termMs: number;
}

export const THREAD_GRAIN: Grain = { leastDepth: 6, termMs: 15 };
export const NETWORK_GRAIN: Grain = { leastDepth: 7, termMs: 20 };
/** The plies of the principal variation whose moves are shared out from the start. */
const PLIES_KEPT = 7;

function subtreeOf({ node, depth, alpha, beta }: Task, { on, stamp, coreDepth, meter }: Brief): Subtree {
  const { start, moves } = lineTo(node, node.followsPass ? 0 : Math.max(node.reach, 1));
  return {
    key: node.keyLow >>> 0,
    fen: formatFen(start),
    moves: [...moves],
    afterPass: node.followsPass,
    ply: node.ply,
    depth,
    alpha,
    beta,
    nodeLimit: meter.nodesLeft ?? null,
    coreDepth,
    off: SWITCH_NAMES.filter((name) => !on[name]),
    ...stamp,
  };
}

export class SearcherFrontier implements Frontier {
  readonly termMs: number;

  constructor(
    private readonly searcher: Searcher,
    private readonly grain: Grain,
  ) {
    this.termMs = grain.termMs;
  }

  get workers(): number {
    return this.searcher.capacity;
  }

  depthTaken(rootDepth: number, { coreDepth }: Brief): HandOver {
    return {
      principal: Math.max(rootDepth - PLIES_KEPT, this.grain.leastDepth, coreDepth ?? 0),
      other: Infinity,
    };
  }

  async search(task: Task, brief: Brief): Promise<Value> {
    const { node, scope } = task;
    const result = await this.searcher.search(subtreeOf(task, brief), scope.signal);
    brief.meter.add(result.nodes, result.cycles ?? null);
    if (scope.cancelled()) return bare(0);
    const moves = result.moves ?? [];
    try {
      if (!result.finished) throw new Error('It gave up a search that was not stopped.');
      positionsOf({ start: node.position, moves });
    } catch (cause) {
      throw new ToolError(`A worker gave a wrong answer. ${cause instanceof Error ? cause.message : ''}`, {
        cause,
      });
    }
    return { score: result.score, moves: moves.map(parseCode) };
  }
}
