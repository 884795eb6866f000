import type { Node, NodeId } from '../graph/graph.ts';
import { NodeTable } from '../graph/nodeTable.ts';

/** Twice a gate's id, plus one when it is inverted. Inverting is free until the gates are written out. */
export type Literal = number;

export const FALSE: Literal = 0;
export const TRUE: Literal = 1;

export function invert(literal: Literal): Literal {
  return literal ^ 1;
}

/** Single gates, each made once, of the kinds that a vector unit has. */
export class Gates {
  private readonly table = new NodeTable();
  readonly nodes: readonly Node[] = this.table.nodes;

  constructor() {
    this.table.constant(0n, 1);
  }

  source(op: 'input' | 'register'): Literal {
    return 2 * this.table.source(op, 1);
  }

  /** A gate with just this value, which costs an inverter if the literal is inverted. */
  nodeOf(literal: Literal): NodeId {
    if (literal === TRUE) return this.table.constant(1n, 1);
    return literal & 1 ? this.gate('not', literal) >> 1 : literal >> 1;
  }

  /** The bits of a row of a memory. */
  read(memory: number, width: number, address: readonly Literal[]): (bit: number) => Literal {
    const row = this.table.intern({
      op: 'read',
      width,
      args: address.map((bit) => this.nodeOf(bit)),
      memory,
    });
    return (low) => 2 * this.table.intern({ op: 'slice', width: 1, args: [row], low });
  }

  and(first: Literal, second: Literal): Literal {
    const [a, b] = first < second ? [first, second] : [second, first];
    if (a === FALSE || a === invert(b)) return FALSE;
    if (a === TRUE || a === b) return b;
    if (a & b & 1) return invert(this.gate('or', a, b));
    if (a & 1) return this.gate('andNot', b, a);
    return this.gate(b & 1 ? 'andNot' : 'and', a, b);
  }

  or(a: Literal, b: Literal): Literal {
    return invert(this.and(invert(a), invert(b)));
  }

  xor(first: Literal, second: Literal): Literal {
    const [a, b] = first < second ? [first, second] : [second, first];
    if (a <= TRUE) return b ^ a;
    if (a >> 1 === b >> 1) return a ^ b;
    return this.gate('xor', a, b) ^ ((a ^ b) & 1);
  }

  mux(select: Literal, whenOne: Literal, whenZero: Literal): Literal {
    if (select & 1) return this.mux(invert(select), whenZero, whenOne);
    if (select === FALSE || whenOne === whenZero) return whenZero;
    if (whenOne === invert(whenZero)) return this.xor(select, whenZero);
    if (whenOne === TRUE || whenOne === select) return this.or(select, whenZero);
    if (whenOne === FALSE || whenOne === invert(select)) return this.and(invert(select), whenZero);
    if (whenZero === TRUE || whenZero === invert(select)) return this.or(invert(select), whenOne);
    if (whenZero === FALSE || whenZero === select) return this.and(select, whenOne);
    if ((whenOne ^ whenZero) & 1)
      return this.or(this.and(select, whenOne), this.and(invert(select), whenZero));
    return this.gate('mux', select, whenOne, whenZero) ^ (whenOne & 1);
  }

  /** A gate on the plain forms of these literals. */
  private gate(op: Node['op'], ...args: Literal[]): Literal {
    return 2 * this.table.intern({ op, width: 1, args: args.map((arg) => arg >> 1) });
  }
}
