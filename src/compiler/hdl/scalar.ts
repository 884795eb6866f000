/** What the one-leaf shapes and their values have in common. */
import { local, type Node } from './node.ts';
import { NODES, SHAPE, Shape, toPrimitive, type Value } from './shape.ts';

export abstract class Scalar implements Value {
  readonly [SHAPE]: Shape;
  readonly [NODES]: readonly Node[];

  /** @internal */
  constructor(shape: Shape, node: Node) {
    this[SHAPE] = shape;
    this[NODES] = [node];
  }

  /** In bits. */
  get width(): number {
    return this[SHAPE].width;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return toPrimitive(this, hint);
  }
}

export function nodeOf(value: Scalar): Node {
  return local(value[NODES][0]);
}

/** The node of an operator's second operand, which must have the first one's shape. */
export function operandFor(first: Scalar, input: unknown): Node {
  return first[SHAPE].nodesOf(input)[0];
}

export abstract class ScalarShape<V extends Scalar> extends Shape<V> {
  protected constructor(description: string, width: number) {
    super(description, [{ path: [], width, flipped: false, portDepth: 0 }]);
  }

  /** The node for a literal, or undefined for something that is not this shape's kind of literal. */
  protected abstract literal(input: unknown, signal: string | undefined): Node | undefined;

  /** How to turn `input` into this shape. */
  protected abstract fixFor(input: unknown): string;

  nodesOf(input: unknown, signal?: string): readonly Node[] {
    if (input instanceof Scalar && input[SHAPE].description === this.description) return [nodeOf(input)];
    const node = this.literal(input, signal);
    return node === undefined ? this.mismatch(input, signal, this.fixFor(input)) : [node];
  }
}
