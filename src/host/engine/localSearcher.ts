/** A worker's side of a shared search: a host search of its own for each subtree that it is given. */
import { parseFen } from '../../machine/chess/fen.ts';
import type { Design } from '../../machine/design/design.ts';
import { InputError } from '../../platform/errors.ts';
import type { Device } from '../device/device.ts';
import { REAL_CLOCK, type Clock } from './clock.ts';
import { frontierOn } from './frontiers/deviceFrontier.ts';
import { Meter } from './search/frontier.ts';
import { uciOf } from './search/moveCode.ts';
import { TreeNode } from './search/node.ts';
import { Scope } from './search/scope.ts';
import { switchesWhere } from './search/switches.ts';
import { DEFAULT_TABLE_MEGABYTES, Table, type Stamp } from './search/table.ts';
import { TreeSearch, workshopOf, type Workshop } from './search/treeSearch.ts';
import type { Searcher, Subtree, SubtreeResult } from './subtree.ts';

function rootOf({ fen, moves, ply, afterPass }: Subtree): TreeNode {
  try {
    const node = TreeNode.endOf({ start: parseFen(fen), moves }, ply);
    // A node with a parent and no move is one that follows a pass.
    return afterPass ? new TreeNode(node.position, ply, node) : node;
  } catch (cause) {
    throw new InputError(`Cannot search this subtree: ${cause instanceof Error ? cause.message : ''}`, {
      cause,
    });
  }
}

/** It takes one subtree at a time, and spreads that over its device's cores. */
class LocalSearcher implements Searcher {
  readonly capacity = 1;
  private readonly all = new Scope();
  private workshop?: Promise<Workshop>;
  private queue: Promise<unknown> = Promise.resolve();
  private last: Stamp = { game: -1, search: -1 };

  constructor(
    private readonly openWorkshop: () => Promise<Workshop>,
    private readonly clock: Clock,
  ) {}

  search(subtree: Subtree, signal: AbortSignal): Promise<SubtreeResult> {
    const scope = new Scope(this.all);
    const meter = new Meter(subtree.nodeLimit ?? Infinity, Infinity, () => scope.cancel());
    const effort = (): Pick<SubtreeResult, 'nodes' | 'cycles'> => ({
      nodes: meter.nodes,
      ...(meter.cycles !== null && { cycles: meter.cycles }),
    });
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        scope.cancel();
        resolve({ finished: false, score: 0, ...effort() });
      };
      if (signal.aborted) return giveUp();
      signal.addEventListener('abort', giveUp);
      this.queue = this.queue
        .then(() => this.run(subtree, scope, meter))
        .then((found) => resolve({ ...found, finished: !scope.cancelled(), ...effort() }), reject)
        .finally(() => {
          signal.removeEventListener('abort', giveUp);
          scope.cancel();
        });
    });
  }

  close(): Promise<void> {
    this.all.cancel();
    return Promise.resolve();
  }

  private async run(
    subtree: Subtree,
    scope: Scope,
    meter: Meter,
  ): Promise<Pick<SubtreeResult, 'score' | 'moves'>> {
    const { depth, alpha, beta, coreDepth, off, game, search } = subtree;
    const workshop = await (this.workshop ??= this.openWorkshop());
    if (game !== this.last.game) workshop.ordering.forget();
    else if (search !== this.last.search) workshop.ordering.startSearch();
    const stamp = (this.last = { game, search });
    const on = switchesWhere((name) => !off.includes(name));
    const tree = new TreeSearch(workshop, { on, stamp, coreDepth, meter }, 0, this.clock);
    tree.startIteration(depth);
    const node = rootOf(subtree);
    const { score, moves } = await tree.search({ node, depth, alpha, beta, scope });
    if (beta - alpha > 1) return { score, moves: moves.map(uciOf) };
    // Of a null window's line only the first move is of use, for the caller's table. Ours may know one from before.
    const move = moves.at(0) ?? workshop.table.find(node, stamp)?.move;
    return { score, moves: move && workshop.surveyor.legalMoves(node).includes(move) ? [uciOf(move)] : [] };
  }
}

/** The device stays the caller's to close. */
export function searcherOn(
  device: Device,
  design: Design,
  table: Table = Table.ofMegabytes(DEFAULT_TABLE_MEGABYTES),
  clock: Clock = REAL_CLOCK,
): Searcher {
  return new LocalSearcher(
    async () => workshopOf(design, table, await frontierOn(device, design, clock)),
    clock,
  );
}
