/** The nodes that belong to no block, since they are computed wherever they are needed. */
import { isSource, type Node, type NodeId } from '../graph/graph.ts';
import { postorder } from '../graph/traversal.ts';
import { Cones, costOf } from './cones.ts';

/** A branch may be mispredicted, so a cheaper arm is computed whether it is chosen or not. */
const CHEAPEST_ARM = 6;
/** A larger one is better off in blocks, which can be skipped even while it is chosen. */
const LARGEST_ARM = 300;

export class OnDemand {
  /** The arms of muxes that are computed only if they are chosen, each with its nodes in order. */
  readonly arms = new Map<NodeId, NodeId[]>();
  private readonly inArms = new Set<NodeId>();

  constructor(
    private readonly nodes: readonly Node[],
    roots: readonly NodeId[],
  ) {
    const live = postorder(roots, (id) => nodes[id].args);
    const turn = new Int32Array(nodes.length);
    live.forEach((id, index) => (turn[id] = index));
    const cones = new Cones(nodes, roots, live);
    for (const { op, args } of live.map((id) => nodes[id])) {
      for (const arm of op === 'mux' ? args.slice(1) : []) {
        if (cones.uses[arm] > 1 || isSource(nodes[arm])) continue;
        const whole = cones.coneOf(arm, LARGEST_ARM);
        const own = new Set(whole.filter((id) => !this.inArms.has(id)));
        const cost = [...own].reduce((sum, id) => sum + costOf(nodes[id]), 0);
        if (cost < CHEAPEST_ARM || whole.length === LARGEST_ARM) continue;
        this.arms.set(
          arm,
          [...own].sort((a, b) => turn[a] - turn[b]),
        );
        for (const id of own) this.inArms.add(id);
      }
    }
  }

  /** An inverse or a slice costs less to compute again than to store and to watch. */
  has(id: NodeId): boolean {
    const { op } = this.nodes[id];
    return op === 'not' || op === 'slice' || this.inArms.has(id);
  }

  /** A node, and those that are computed on its demand. */
  partsOf(id: NodeId): NodeId[] {
    const parts = new Set([id]);
    for (const part of parts) for (const arg of this.nodes[part].args) if (this.has(arg)) parts.add(arg);
    return [...parts];
  }

  readsOf(id: NodeId): NodeId[] {
    return this.partsOf(id).flatMap((part) => this.nodes[part].args.filter((arg) => !this.has(arg)));
  }
}
