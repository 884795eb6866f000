import type { Node, NodeId } from '../graph/graph.ts';
import { type Code, I64 } from '../../wasm/code.ts';
import type { Rows } from '../rows.ts';
import type { OnDemand } from './onDemand.ts';
import { type Context, emitOperation } from './operations.ts';

/** Writes the nodes of one function, each into a local. */
export class BlockWriter implements Context {
  private locals = new Map<NodeId, number>();

  /** `load` pushes a value that was computed elsewhere. */
  constructor(
    readonly code: Code,
    readonly nodes: readonly Node[],
    readonly memories: readonly Rows[],
    private readonly onDemand: OnDemand,
    private readonly load: (id: NodeId) => unknown,
  ) {}

  compute(id: NodeId): number {
    const { op, args } = this.nodes[id];
    const known = this.locals.get(id);
    if (known !== undefined) return known;
    if (op === 'mux' && args.some((arg) => this.onDemand.arms.has(arg))) this.branch(args);
    else emitOperation(this, this.nodes[id]);
    return this.keep(id);
  }

  readonly push = (id: NodeId): void => {
    if (this.onDemand.has(id)) this.compute(id);
    if (!this.locals.has(id)) this.load(id);
    this.code.get(this.locals.get(id) ?? this.keep(id));
  };

  private keep(id: NodeId): number {
    const local = this.code.keep(I64);
    this.locals.set(id, local);
    return local;
  }

  private branch([select, whenOne, whenZero]: readonly NodeId[]): void {
    this.push(select);
    const outer = this.locals;
    const arm = (id: NodeId) => (): void => {
      this.locals = new Map(outer);
      for (const part of this.onDemand.arms.get(id) ?? []) this.compute(part);
      this.push(id);
    };
    this.code.op('i32.wrap_i64').either(I64, arm(whenOne), arm(whenZero));
    this.locals = outer;
  }
}
