import {
  bitsFor,
  Bool,
  defineModule,
  mux,
  Struct,
  UInt,
  Vec,
  type Like,
  type Shape,
  type Value,
} from '../../../compiler/hdl/index.ts';
import { CHOICES, type Choice } from '../../microcode/format.ts';
import { AluOperation, Datum } from './shapes.ts';

/** The entry that a field of the instruction names. `names` are the field's, in the order of their codes. */
export function selected<Name extends string, V extends Value>(
  field: Value,
  names: readonly Name[],
  shape: Shape<V>,
  entries: Readonly<Record<Name, Like<V>>>,
): V {
  const index = UInt(bitsFor(names.length - 1)).from(field);
  return Vec(names.length, shape)
    .of(names.map((name) => entries[name]))
    .at(index);
}

const Comparisons = Struct({ equal: Bool, less: Bool, greater: Bool, overlaps: Bool });

export const alu = defineModule('alu', {
  doc: 'Sixteen bits, signed. The comparator works beside it, so one instruction can compute and branch.',
  inputs: { operation: AluOperation, a: Datum, b: Datum },
  outputs: { result: Datum, comparisons: Comparisons },
  body(m, { operation, a, b, result, comparisons }) {
    const { less, equal, both } = m.name({ less: a.lt(b), equal: a.eq(b), both: a.and(b) });
    comparisons.set({ equal, less, greater: less.or(equal).not(), overlaps: both.any() });

    // One adder serves five operations: minus is the complement plus one.
    const { left, right, carry } = m.name({
      left: mux(operation.is('neg'), a.not(), a),
      right: mux(
        operation.is('add', 'sub'),
        mux(operation.is('sub'), b.not(), b),
        mux(operation.is('dec'), Datum.of(-1), 0),
      ),
      carry: operation.is('sub', 'neg', 'inc'),
    });
    const { sum } = m.name({ sum: left.add(right).add(mux(carry, Datum.of(1), 0)) });
    const results: Record<Choice<'alu'>, Datum> = {
      pass: a,
      add: sum,
      sub: sum,
      and: both,
      or: a.or(b),
      xor: a.xor(b),
      not: a.not(),
      neg: sum,
      inc: sum,
      dec: sum,
      shl: a.shl(1),
      shr: a.shr(1),
      min: mux(less, a, b),
      max: mux(less, b, a),
    };
    result.set(selected(operation, CHOICES.alu, Datum, results));
  },
});
