import { concat, constant, not, reduce, word, type Node } from './node.ts';
import { nodeOf, operandFor, Scalar, ScalarShape } from './scalar.ts';
import { assign, type PLAIN, type Shape } from './shape.ts';

/** A condition: a `Bool`, or a JavaScript boolean as a constant. */
export type BoolLike = Bool | boolean;

export class BoolValue extends Scalar {
  declare readonly [PLAIN]?: boolean;

  set(value: BoolLike): void {
    assign(this, value);
  }

  not(): Bool {
    return boolOf(not(nodeOf(this)));
  }

  and(...others: readonly BoolLike[]): Bool {
    return all([this, ...others]);
  }

  or(...others: readonly BoolLike[]): Bool {
    return any([this, ...others]);
  }

  xor(other: BoolLike): Bool {
    return boolOf(word('xor', nodeOf(this), operandFor(this, other)));
  }

  /** True when this is and none of the others is. */
  unless(...others: readonly BoolLike[]): Bool {
    return this.and(any(others).not());
  }
}

class BoolShape extends ScalarShape<Bool> {
  constructor() {
    super('Bool', 1);
  }

  wrap([node]: readonly Node[]): Bool {
    return new BoolValue(this, node);
  }

  decode(bits: bigint): boolean {
    return bits === 1n;
  }

  protected literal(input: unknown): Node | undefined {
    return typeof input === 'boolean' ? constant(BigInt(input), 1) : undefined;
  }

  protected fixFor(): string {
    return 'give true, false or a condition, such as x.eq(0) or x.bit(0).';
  }
}

/** One bit that is true or false. */
export type Bool = BoolValue;
export const Bool: Shape<Bool> = new BoolShape();

export function boolOf(node: Node): Bool {
  return Bool.wrap([node]);
}

export function conditionNode(condition: BoolLike): Node {
  return Bool.nodesOf(condition)[0];
}

/** Past this, one reduction reads better than a chain of gates. */
const LONGEST_CHAIN = 8;
/** A quick synthesis keeps a chain as it is written, so one that outgrows a lookup table is written as two. */
const LUT_INPUTS = 4;

function gate(op: 'and' | 'or', conditions: readonly BoolLike[]): Bool {
  const nodes = conditions.map(conditionNode);
  if (nodes.length > LONGEST_CHAIN) return boolOf(reduce(op === 'and' ? 'all' : 'any', concat(nodes)));
  const chain = (part: readonly Node[]): Node =>
    part.reduce((a, b) => word(op, a, b), constant(BigInt(op === 'and'), 1));
  return boolOf(word(op, chain(nodes.slice(0, LUT_INPUTS)), chain(nodes.slice(LUT_INPUTS))));
}

/** True when at least one is; false for none at all. */
export function any(conditions: readonly BoolLike[]): Bool {
  return gate('or', conditions);
}

/** True when every one is; true for none at all. */
export function all(conditions: readonly BoolLike[]): Bool {
  return gate('and', conditions);
}
