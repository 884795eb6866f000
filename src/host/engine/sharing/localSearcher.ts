/** A worker's side of a shared search: a host search of its own for each subtree that it is given. */
import type { Design } from '../../../machine/design/design.ts';
import type { Device } from '../../device/device.ts';
import { addEffort } from '../../verify/cosim.ts';
import { REAL_CLOCK, type Clock } from '../clock.ts';
import { frontierOn } from '../frontiers/deviceFrontier.ts';
import { Meter, type Frontier, type Task } from '../search/frontier.ts';
import { parseCode, uciOf } from '../search/moveCode.ts';
import { CancelScope } from '../search/cancelScope.ts';
import { type SearchMemory, memoryOf } from '../search/searchMemory.ts';
import { switchesWhere } from '../search/switches.ts';
import type { Stamp, Table } from '../search/table.ts';
import { TreeSearch } from '../search/treeSearch.ts';
import { Lender } from './lender.ts';
import { nodeOf, packValue } from './parts.ts';
import type { Connect, Searcher } from './searcher.ts';
import {
  UNFINISHED,
  type Effort,
  type Outcome,
  type Part,
  type Subtree,
  type SubtreeResult,
} from './subtree.ts';

async function searchPart(
  tree: TreeSearch,
  task: Task,
  { moves, role }: Part,
  lender: Lender,
): Promise<Outcome> {
  const codes = moves.map(parseCode);
  if (role.kind === 'root') {
    const favourites = role.favourites.map(parseCode);
    const value = await tree.searchRoot(task, codes, favourites, (best) => lender.noteBest(best));
    return { ...packValue(value), left: [] };
  }
  const { value, left } = await tree.searchBorrowed({ ...role, task, moves: codes });
  // Below a null window's first move, a variation is of no use.
  return { ...packValue({ ...value, moves: value.moves.slice(0, 1) }), left: left.map(uciOf) };
}

/** It spreads a subtree over its device's cores. Several subtrees take turns, job by job. */
class LocalSearcher implements Searcher {
  readonly capacity = 1;
  private readonly all = new CancelScope();
  private readonly lenders = new Set<Lender>();
  private frontier?: Promise<Frontier>;
  private stamp: Stamp = { game: -1, search: -1 };
  /** By subtrees that were cancelled, and had no way left to tell. */
  private untold = UNFINISHED.effort;

  constructor(
    private readonly memory: SearchMemory,
    private readonly openFrontier: () => Promise<Frontier>,
    private readonly clock: Clock,
  ) {}

  get idle(): number {
    return Number([...this.lenders].every(({ isWaiting }) => isWaiting));
  }

  search(subtree: Subtree, signal: AbortSignal, connect: Connect): Promise<SubtreeResult> {
    if (signal.aborted) return Promise.resolve(UNFINISHED);
    const scope = new CancelScope(this.all);
    return new Promise((resolve, reject) => {
      // An abort does not wait for the device to give up its jobs.
      const giveUp = (): void => {
        scope.cancel();
        resolve(UNFINISHED);
      };
      signal.addEventListener('abort', giveUp);
      this.run(subtree, scope, connect)
        .then(resolve, reject)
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

  private async run(subtree: Subtree, whole: CancelScope, connect: Connect): Promise<SubtreeResult> {
    const { memory, clock } = this;
    const { part, coreDepth, off, nodeLimit, loanMs } = subtree;
    const frontier = await (this.frontier ??= this.openFrontier());
    if (whole.cancelled()) return UNFINISHED;
    const node = nodeOf(part, memory.evaluator);
    const stamp = this.turnTo(subtree);
    const scope = new CancelScope(whole, () => hangUp());
    const meter = new Meter(nodeLimit ?? Infinity, Infinity, () => scope.cancel());
    const context = { on: switchesWhere((name) => !off.includes(name)), stamp, coreDepth, meter };
    const lending = { loanMs, onChange: (): void => lender.notice() };
    const tree = new TreeSearch(memory, frontier, context, { clock, lending });
    const takeEffort = this.effortOf(meter);
    const lender: Lender = new Lender(tree.scheduler, connect, takeEffort, clock, loanMs);
    const hangUp = (): void => void (this.lenders.delete(lender) && lender.close());
    this.lenders.add(lender);

    const { depth, alpha, beta } = part;
    const outcome = await searchPart(tree, { node, depth, alpha, beta, scope }, part, lender).finally(hangUp);
    if (!whole.cancelled()) return { outcome: scope.cancelled() ? null : outcome, effort: takeEffort() };
    if (stamp === this.stamp) this.untold = takeEffort();
    return UNFINISHED;
  }

  private turnTo({ game, search }: Stamp): Stamp {
    if (game === this.stamp.game && search === this.stamp.search) return this.stamp;
    if (game === this.stamp.game) this.memory.ordering.startSearch();
    else this.memory.ordering.forget();
    this.untold = UNFINISHED.effort;
    return (this.stamp = { game, search });
  }

  /** Gives the function that takes what has been spent since its last call. */
  private effortOf(meter: Meter): () => Effort {
    let told = { nodes: 0, cycles: 0 };
    return () => {
      const nodes = meter.nodes - told.nodes + this.untold.nodes;
      const cycles = addEffort(this.untold.cycles, meter.cycles === null ? null : meter.cycles - told.cycles);
      told = { nodes: meter.nodes, cycles: meter.cycles ?? 0 };
      this.untold = UNFINISHED.effort;
      return { nodes, cycles };
    };
  }
}

/** The device stays the caller's to close. */
export function searcherOn(
  device: Device,
  design: Design,
  table: Table,
  clock: Clock = REAL_CLOCK,
): Searcher {
  return new LocalSearcher(memoryOf(design, table), () => frontierOn(device, design, clock), clock);
}
