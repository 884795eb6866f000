/** A node's cone is the node with all that is computed for it alone. */
import { isSource, type Node, type NodeId } from '../graph/graph.ts';

/** Roughly, in machine instructions. */
export function costOf({ op, args }: Node): number {
  if (op === 'concat') return 2 * (args.length - 1);
  if (op === 'mux' || op === 'eq' || op === 'lt' || op === 'read') return 2;
  return args.length === 0 ? 0 : 1;
}

/** Counts the uses of each node. */
export class Cones {
  readonly uses: number[];

  constructor(
    private readonly nodes: readonly Node[],
    roots: readonly NodeId[],
    live: readonly NodeId[],
  ) {
    this.uses = nodes.map(() => 0);
    this.hold(roots);
    for (const id of live) this.hold(nodes[id].args);
  }

  hold(ids: readonly NodeId[], times: number = 1): void {
    for (const id of ids) this.uses[id] += times;
  }

  /** Each node comes before its args. Past `most` nodes, the rest is left out. */
  coneOf(top: NodeId, most: number = Infinity): NodeId[] {
    const cone = [top];
    const usesWithin = new Map<NodeId, number>();
    for (const id of cone) {
      for (const arg of this.nodes[id].args) {
        const within = (usesWithin.get(arg) ?? 0) + 1;
        usesWithin.set(arg, within);
        if (within === this.uses[arg] && !isSource(this.nodes[arg]) && cone.length < most) cone.push(arg);
      }
    }
    return cone;
  }
}
