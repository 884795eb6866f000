import { constant } from './node.ts';
import { Vector } from './numbers.ts';
import { abandon, type Scope } from './scope.ts';
import { checkShape, type Like, type Shape, type Value } from './shape.ts';
import { Site } from './site.ts';
import { VecValue } from './vec.ts';

/** Records a `localparam`, and gives its value. A number that is read whole is written by that name. It may be declared twice. */
export function declareConstant<V extends Value>(
  scope: Scope,
  name: string,
  shape: Shape<V>,
  literal: Like<V>,
  doc: string | undefined,
): V {
  checkShape(shape, name);
  const { zero } = shape;
  const isList = zero instanceof VecValue;
  const items: readonly unknown[] = isList ? zero.items : [zero];
  if (!items.every((item) => item instanceof Vector)) {
    const message = `a named constant cannot be ${shape.description}`;
    abandon({ signal: name, message, fix: 'give Bits, a UInt or an SInt, or a Vec of those.' });
  }
  const bits = shape.encode(literal, name);
  if (shape.width === 0) return zero;
  const numbers = [shape.decode(bits) as number | bigint | (number | bigint)[]].flat().map(BigInt);
  const named = { name, width: shape.leaves[0].width, value: isList ? numbers : numbers[0], doc };
  const isKnown = scope.constants.some(
    (other) =>
      other.name === name && other.width === named.width && String(other.value) === String(named.value),
  );
  if (!isKnown && scope.claimName(name, new Site())) scope.constants.push(named);
  return isList ? shape.of(literal) : shape.wrap([constant(bits, shape.width, { label: name })]);
}
