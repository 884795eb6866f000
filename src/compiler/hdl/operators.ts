/** Operators that work on values of any shape. */
import { boolOf, conditionNode, type Bool, type BoolLike } from './bool.ts';
import { compare, concat, constant, expression, select, split } from './node.ts';
import { Bits } from './numbers.ts';
import { abandon, report } from './scope.ts';
import {
  checkShape,
  isValue,
  packedNode,
  SHAPE,
  shapeOf,
  type Like,
  type Shape,
  type Value,
} from './shape.ts';

/** One of two values. At least one must be a value, not a literal, to give the shape. */
export function mux<V extends Value>(condition: BoolLike, whenTrue: V, whenFalse: Like<V>): V;
export function mux<V extends Value>(condition: BoolLike, whenTrue: Like<V>, whenFalse: V): V;
export function mux(condition: BoolLike, whenTrue: unknown, whenFalse: unknown): Value {
  const example = [whenTrue, whenFalse].find(isValue);
  if (example === undefined) {
    abandon({ message: 'a mux of two literals has no shape', fix: 'give one a shape, as in UInt(8).of(1).' });
  }
  const shape = example[SHAPE];
  const selector = conditionNode(condition);
  const others = shape.nodesOf(whenFalse);
  return shape.wrap(shape.nodesOf(whenTrue).map((node, index) => select(selector, node, others[index])));
}

/** The value of the first case whose condition holds, or else `fallback`. */
export function choose<V extends Value>(
  shape: Shape<V>,
  cases: readonly (readonly [BoolLike, Like<V>])[],
  fallback: Like<V>,
): V {
  checkShape(shape);
  return cases.reduceRight((rest, [condition, value]) => mux<V>(condition, value, rest), shape.of(fallback));
}

/** Every bit is the same. */
export function equal<V extends Value>(a: V, b: Like<V>): Bool {
  return boolOf(compare('eq', packedNode(a), concat(shapeOf(a).nodesOf(b))));
}

/** The bits of several values side by side, the first least significant. */
export function pack(values: readonly Value[]): Bits {
  const node = concat(values.map(packedNode));
  return Bits(node.width).wrap([node]);
}

/** A table of constants, indexed by the bits of any value. Past its end it reads zero. */
export function lookup<V extends Value>(index: Value, shape: Shape<V>, entries: readonly Like<V>[]): V {
  checkShape(shape);
  const address = packedNode(index);
  const values = entries.map((entry) => shape.encode(entry));
  if (values.length > 2 ** address.width) {
    const message = `${index[SHAPE].description} cannot reach all ${values.length} entries of this table`;
    report({ message, fix: 'widen the index or shorten the table.' });
  }
  const word =
    address.op === 'const'
      ? constant(values.at(Number(address.value)) ?? 0n, shape.width)
      : expression({ op: 'table', values }, shape.width, [address]);
  return shape.wrap(split(word, shape.leaves));
}
