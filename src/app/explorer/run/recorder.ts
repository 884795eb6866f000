/** Watches a job go by, a cycle at a time, and keeps the tree that the circuit's probes report. */

import type { Signal } from '../../../compiler/simulator/simulator.ts';
import type { UciMove } from '../../../machine/chess/position.ts';

import { GENERATED, SEARCHER, STOCK_CONTROL } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { readMade } from '../signals/searcher.ts';
import type { Signals } from '../signals/signals.ts';

/** A move that the circuit made, or the root. A cycle that has not come, or never will, is Infinity. */
export class TreeNode {
  readonly children: TreeNode[] = [];
  readonly ply: number;
  enteredAt = Infinity;
  /** The cycle in which it returns, or is taken back unentered: as illegal, or as a check that is not to be reduced. */
  leftAt = Infinity;
  /** Its place among the nodes that were entered. */
  index = -1;
  depth = 0;
  alpha = 0;
  beta = 0;
  score = 0;
  isIllegal = false;
  isCutOff = false;

  constructor(
    readonly parent: TreeNode | null,
    readonly move: UciMove | null,
    readonly madeAt: number,
  ) {
    this.ply = parent === null ? 0 : parent.ply + 1;
    parent?.children.push(this);
  }
}

export class Recorder {
  readonly root = new TreeNode(null, null, -1);
  /** In the order in which they were made. */
  readonly made: TreeNode[] = [];
  readonly entered: TreeNode[] = [];
  readonly listed: UciMove[] = [];
  private current = this.root;

  private readonly strobes: readonly Signal[];

  /** Only a search has windows and scores. */
  constructor(
    private readonly signals: Signals,
    private readonly isSearch: boolean,
  ) {
    const { probe, step } = CONTROL;
    this.strobes = [probe.entered, probe.left, step.make, step.unmake, SEARCHER.report.listed.valid].map(
      ({ path }) => signals.simulator.signal(path),
    );
  }

  record(cycle: number): void {
    const { signals, current } = this;
    const [entered, left, make, unmake, listing] = this.strobes;
    if (entered.get()) this.enter(current, cycle);
    if (left.get()) this.leave(current, cycle);
    if (unmake.get()) {
      current.leftAt = cycle;
      current.isIllegal = current.index < 0 && !signals.flagIfAny(GENERATED.legal);
      this.current = current.parent ?? this.root;
    }
    if (make.get()) {
      this.current = new TreeNode(current, readMade(signals), cycle);
      this.made.push(this.current);
    }
    if (listing.get() && !this.isSearch)
      this.listed.push(signals.move(SEARCHER.report.listed.data) ?? '0000');
  }

  /** A mate or a stalemate that reaches beta cuts nothing off. */
  private leave(node: TreeNode, cycle: number): void {
    node.leftAt = cycle;
    if (!this.isSearch) return;
    const isDrawn = node.enteredAt === cycle && !this.signals.flagIfAny(STOCK_CONTROL.leavesEarly);
    const mayStandPat = node.depth === 0 && !isDrawn && !this.signals.flag(GENERATED.inCheck);
    node.score = this.signals.number(CONTROL.probe.score);
    node.isCutOff =
      node.score >= node.beta && (mayStandPat || node.children.some(({ isIllegal }) => !isIllegal));
  }

  private enter(node: TreeNode, cycle: number): void {
    node.enteredAt = cycle;
    node.index = this.entered.push(node) - 1;
    node.depth = this.signals.number(CONTROL.probe.depth);
    if (!this.isSearch) return;
    node.alpha = this.signals.number(CONTROL.probe.alpha);
    node.beta = this.signals.number(CONTROL.probe.beta);
  }
}
