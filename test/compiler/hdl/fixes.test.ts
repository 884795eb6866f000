/** A fix that an error suggests never changes a value. */
import { expect, test } from 'vitest';
import { Bool, defineModule, SInt, simulate, UInt } from '../../../src/hdl.ts';
import { defineTerm, weight } from '../../../src/index.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { problems, textOf, untyped } from '../../support/problems.ts';

/** Applies a fix's own text, such as `.extend(8).asSInt()` or `UInt(1).from(value)`. */
function applied(conversion: string, value: unknown) {
  const code = conversion.startsWith('.') ? `value${conversion}` : conversion;
  return new Function('value', 'UInt', 'SInt', `return ${code}`)(value, UInt, SInt);
}

const VALUES = [
  ['Bool', Bool, true, 1],
  ...[3, 4, 5].map((width) => [`UInt(${width})`, UInt(width), 2 ** width - 1, 2 ** width - 1] as const),
  ...[3, 5].map(
    (width) => [`SInt(${width})`, SInt(width), -(2 ** (width - 1)), -(2 ** (width - 1))] as const,
  ),
] as const;
const PAIRS = [UInt(4), SInt(4), SInt(1)].flatMap((target) =>
  VALUES.filter(([, shape]) => shape !== target).map(
    ([name, ...rest]) => [name, target.description, target, ...rest] as const,
  ),
);

test.each(PAIRS)(
  'the fix for a %s in the place of a %s keeps its furthest value',
  async (_, __, target, shape, given, number) => {
    const [problem] = problems((_, io) => void (io.out.set(0), target.of(untyped(shape.of(untyped(given))))));
    const [, widened] = /widen that to (\w+\(\d+\))/.exec(problem) ?? [];
    const [, conversion = 'value'] = /convert it with (\S+)\.$/.exec(problem) ?? [];
    if (number < 0 && target.description.startsWith('UInt'))
      return expect(problem).toMatch(/Fix: it may be negative[^.]*\. Work in SInt/);
    const out = widened ? applied(widened, null) : target;
    const body = (_: unknown, io: { out: SInt }) => io.out.set(applied(conversion, shape.of(untyped(given))));
    expect(
      (await simulate(defineModule('fixed', { inputs: {}, outputs: { out }, body: untyped(body) }))).peek(
        'out',
      ),
    ).toBe(number);
  },
);

test.each([
  [
    'a signed count',
    SInt(4).of(-1),
    '@term: signed: score.add takes a UInt, but got SInt(4), which may be negative Fix: score its positive',
  ],
  ['a plain number', 3, '@term: signed: expected Bool, but got 3'],
])("%s in a term is blamed on the term's line", (_, times, start) => {
  const signed = defineTerm({
    name: 'signed',
    doc: '',
    weights: { each: weight(1, 1) },
    circuit: (_, weights, score) => score.add(weights.each, untyped(times)), // @term
    software: () => undefined,
  });
  const lines = textOf(() => resolveDesign({ extends: 'pocket', parts: { terms: [signed] } }));
  expect(lines.map((line) => line.slice(0, start.length))).toEqual([start]);
});
