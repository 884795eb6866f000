import { describe, expect, test } from 'vitest';
import {
  arbiter,
  Bool,
  defineBlackBox,
  defineModule,
  elaborate,
  mux,
  pack,
  UInt,
  Vec,
  type ModuleBuilder,
} from '../../../src/compiler/hdl/index.ts';
import { inputs, outputs, problems, relay, textOf, untyped } from '../../support/problems.ts';

describe('one mistake gives one error', () => {
  test('a mux of two literals', () => {
    const found = problems((_, io) => {
      io.out.set(mux(io.go, untyped(1), untyped(2))); // @a
    });
    expect(found).toEqual([
      '@a: top: a mux of two literals has no shape Fix: give one a shape, as in UInt(8).of(1).',
    ]);
  });

  test('a bad width', () => {
    const found = problems((m, io) => {
      const count = m.reg('count', UInt(Math.log2(6))); // @a
      io.out.set(count);
    });
    expect(found).toEqual([
      '@a: top: a width cannot be 2.584962500721156 Fix: give a whole number from 0 to 16384.',
    ]);
  });

  test('an assignment to an expression', () => {
    const found = problems((_, io) => {
      io.out.not().set(io.octet); // @a
    });
    expect(found).toEqual([
      '@a: top: an expression cannot be assigned Fix: assign an output, a wire or a register, or a slice of one; to choose by a signal, use a Vec and setAt().',
    ]);
  });

  test('a misspelt input', () => {
    const found = problems((m, io) => {
      io.out.set(m.instance('child', relay, untyped({ aa: 1 })).b); // @a
    });
    expect(found).toEqual(['@a: top.child: relay has no input "aa" Fix: its inputs are a.']);
  });

  test('a line that runs 64 times', () => {
    const found = problems((m, io) => {
      for (let i = 0; i < 64; i++) m.instance(`s${i}`, relay, { a: untyped(io.nibble) }); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.s0_a, top.s1_a, top.s2_a and 61 more: expected UInt(8), but got UInt(4) Fix: convert it with .extend(8).',
    ]);
  });

  test('a wrong element for every place of a vector', () => {
    const found = problems((m, io) => {
      m.reg('slots', Vec(4, Bool)).setAt(io.nibble, untyped(1)); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.slots: expected Bool, but got 1 Fix: give true, false or a condition, such as x.eq(0) or x.bit(0).',
    ]);
  });

  test('priorities of different widths', () => {
    const found = problems((m, io) => {
      arbiter(m, 'pick', [io.nibble, io.octet]); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top: expected UInt(4), but got UInt(8) Fix: UInt(4) cannot hold all its values, so widen that to UInt(8).',
    ]);
  });

  test('a child that cannot go on, in a parent with mistakes of its own', () => {
    const found = problems((m, io) => {
      const child = defineModule('child', { inputs: {}, outputs, body: () => UInt(-1) }); // @a
      io.out.set(m.instance('inner', child).out.add(300)); // @b
    });
    expect(found).toEqual([
      '@a: top.inner: a width cannot be -1 Fix: give a whole number from 0 to 16384.',
      '@b: top: 300 does not fit UInt(8), which holds 0 to 255 Fix: use a wider shape or another constant.',
    ]);
  });
});

describe('outside a body', () => {
  test('reserved port names', () => {
    const top = defineModule('top', { inputs: { end: Bool, clk: Bool }, outputs: {}, body() {} }); // @a
    expect(textOf(() => elaborate(top))).toEqual([
      '@a: top.end: "end" is a reserved word in Verilog Fix: choose another name.',
      '@a: top.clk: "clk" is reserved for the port that the compiler adds Fix: choose another name.',
    ]);
  });

  test('an async body, whose later failure stays quiet', async () => {
    const found = problems(async (_, io) => {
      await Promise.resolve();
      io.out.set(0);
    });
    expect(found).toEqual([
      '@top: top: a body cannot be async Fix: await what it needs before defining the module.',
    ]);
    await new Promise(setImmediate);
  });

  test('a signal or a builder kept past the end of its body', () => {
    const later: (() => unknown)[] = [];
    problems((m, io) => {
      later.push(() => io.out.set(1)); // @a
      later.push(() => m.reg('late', Bool)); // @b
    });
    expect(later.flatMap(textOf)).toEqual([
      "@a: top.out is used after its module's body has ended Fix: move this into the body.",
      "@b: the builder or a memory of top is used outside that module's body Fix: use the m that this body was given, and only while the body runs.",
    ]);
  });

  test('a module that contains itself', () => {
    const body = (m: ModuleBuilder): unknown => m.instance('again', nest); // @a
    const nest = defineModule('nest', { inputs: {}, outputs: {}, body });
    expect(textOf(() => elaborate(nest))).toEqual([
      '@a: nest: nest contains itself Fix: make it a function of a size that shrinks.',
    ]);
  });

  test('ports that are missing, or on both sides', () => {
    const missing = () => defineModule('top', untyped({ inputs })); // @a
    const both = () => defineModule('top', { inputs: outputs, outputs, body() {} }); // @b
    expect([missing, both].flatMap(textOf)).toEqual([
      '@a: the outputs of top must be an object of shapes, not undefined Fix: write { name: UInt(8) }, or {} for none.',
      '@b: top has "out" as an input and as an output Fix: rename one of the two.',
    ]);
  });

  test.for([
    [
      { N: NaN },
      'the parameter N of PLL cannot be NaN Fix: give a finite number; past 32 bits, give { width, value }.',
    ],
    [
      { N: true },
      'the parameter N of PLL cannot be true Fix: give a string, a number, or { width, value } with a bigint for the value.',
    ],
    [
      { N: { width: 2, value: 4n } },
      'the parameter N of PLL cannot be 4 Fix: give a value that fits 2 unsigned bits.',
    ],
    [{ N: 'a\nb' }, 'the parameter N of PLL cannot be "a\\nb" Fix: use printable ASCII.'],
    [{ 'a b': 1 }, `"a b" is not a Verilog name Fix: spell it as the cell's vendor does.`],
  ])('a bad parameter of a black box, %#', ([parameters, text]) => {
    const define = () => defineBlackBox('PLL', { inputs, outputs, parameters: untyped(parameters) }); // @a
    expect(textOf(define)).toEqual([`@a: ${text}`]);
  });
});

test("a user's own exception passes through unchanged", () => {
  const refuse = () => {
    throw new RangeError('too few ports');
  };
  expect(() => problems(refuse)).toThrow(new RangeError('too few ports'));
  expect(problems((_, io) => io.out.set(0))).toEqual([]);
});

test('past 20 problems, the message only counts them', () => {
  const found = problems((_, io) =>
    io.out.set(
      pack(Array.from({ length: 23 }, (_, i) => Bool.of(untyped(i))))
        .asUInt()
        .truncate(8),
    ),
  );
  expect([found.length, found.at(-1)]).toEqual([21, '... and 3 more.']);
});
