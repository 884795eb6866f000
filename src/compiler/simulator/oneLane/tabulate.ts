/** Replaces logic that hangs on a few bits, such as a decoder or a small count, with a table. */
import { onesIn } from '../../hdl/netlist.ts';
import { folds } from '../graph/builder.ts';
import {
  type Graph,
  isSource,
  type Node,
  type NodeId,
  ones,
  range,
  rootsOf,
  type Storage,
} from '../graph/graph.ts';
import { postorder } from '../graph/traversal.ts';
import { Cones, costOf } from './cones.ts';

/** Larger tables would crowd the processor's cache. */
const INDEX_BITS = 8;
/** What a table costs, in operations: this for the read, and as much again for each further part of its index. */
const READ_COST = 2;
const LEAST_GAIN = 8;
/** Filling a table computes its logic for every entry. */
const DEEPEST = 24;

export function tabulate(graph: Graph): Graph {
  return new Tabulator(graph).run();
}

class Tabulator {
  private readonly nodes: Node[];
  private readonly memories: Storage[];
  private readonly order: NodeId[];
  /** For a node that has them, the narrow values furthest back that decide it. */
  private readonly cuts = new Map<NodeId, readonly NodeId[]>();
  private readonly depths = new Map<NodeId, number>();
  private readonly cones: Cones;

  constructor(private readonly graph: Graph) {
    this.nodes = [...graph.nodes];
    this.memories = [...graph.memories];
    const roots = rootsOf(graph);
    this.order = postorder(roots, (id) => this.nodes[id].args);
    this.cones = new Cones(this.nodes, roots, this.order);
    for (const id of this.order) this.findCut(id);
  }

  run(): Graph {
    const { cones, nodes } = this;
    for (const id of this.order.toReversed()) {
      const cut = this.cuts.get(id);
      if (cut === undefined || cut.length === 0 || cones.uses[id] === 0) continue;
      cones.hold(cut);
      const cone = cones.coneOf(id);
      if (cone.reduce((sum, each) => sum + costOf(nodes[each]), 0) < READ_COST * cut.length + LEAST_GAIN) {
        cones.hold(cut, -1);
        continue;
      }
      for (const each of cone) cones.hold(nodes[each].args, -1);
      this.replace(id, cut);
    }
    return { ...this.graph, nodes: this.nodes, memories: this.memories };
  }

  private widthOf(cut: readonly NodeId[]): number {
    return cut.reduce((sum, id) => sum + this.nodes[id].width, 0);
  }

  private findCut(id: NodeId): void {
    const node = this.nodes[id];
    if (node.op === 'const') return void this.cuts.set(id, []);
    if (isSource(node) || (node.memory !== undefined && this.memories[node.memory].writes.length > 0)) return;
    const near = node.args.filter((arg) => this.nodes[arg].op !== 'const');
    const depth = 1 + near.reduce((most, arg) => Math.max(most, this.depths.get(arg) ?? 0), 0);
    const far = [...new Set(near.flatMap((arg) => this.cuts.get(arg) ?? arg))];
    const isFar = depth <= DEEPEST && this.widthOf(far) <= INDEX_BITS;
    const cut = isFar ? far : [...new Set(near)];
    if (this.widthOf(cut) > INDEX_BITS) return;
    this.cuts.set(id, cut);
    this.depths.set(id, isFar ? depth : 1);
  }

  private replace(id: NodeId, cut: readonly NodeId[]): void {
    const { nodes } = this;
    const [{ width }, addressWidth] = [nodes[id], this.widthOf(cut)];
    const cone = postorder([id], (each) => (cut.includes(each) ? [] : nodes[each].args));
    const contents = range(2 ** addressWidth).map((entry) => {
      const values = new Map<NodeId, bigint>();
      let rest = BigInt(entry);
      for (const leaf of cut) {
        values.set(leaf, rest & ones(nodes[leaf].width));
        rest >>= BigInt(nodes[leaf].width);
      }
      const valueOf = (each: NodeId): bigint => values.get(each) ?? 0n;
      for (const each of cone)
        if (!values.has(each))
          values.set(
            each,
            BigInt.asUintN(nodes[each].width, this.evaluate(nodes[each], nodes[each].args.map(valueOf))),
          );
      return valueOf(id);
    });
    const index =
      cut.length === 1 ? cut[0] : nodes.push({ op: 'concat', width: addressWidth, args: cut }) - 1;
    const memory = this.memories.push({ width, addressWidth, contents, writes: [] }) - 1;
    nodes[id] = { op: 'read', width, args: [index], low: 0, memory };
  }

  private evaluate({ op, args, value = 0n, low = 0, memory = 0 }: Node, values: readonly bigint[]): bigint {
    const [a, b, c] = values;
    switch (op) {
      case 'const':
      case 'input':
      case 'register':
        return value;
      case 'not':
        return ~a;
      case 'andNot':
        return a & ~b;
      case 'parity':
        return BigInt(onesIn(a));
      case 'mux':
        return a ? b : c;
      case 'concat':
        return values.reduceRight(
          (whole, part, at) => (whole << BigInt(this.nodes[args[at]].width)) | part,
          0n,
        );
      case 'slice':
        return a >> BigInt(low);
      case 'repeat':
        return -a;
      case 'read':
        return (this.memories[memory].contents.at(Number(a)) ?? 0n) >> BigInt(low);
      default:
        return folds[op](a, b);
    }
  }
}
