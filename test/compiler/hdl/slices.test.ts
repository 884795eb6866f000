import { expect, test } from 'vitest';
import { Bool, Struct, UInt } from '../../../src/compiler/hdl/index.ts';
import { problems } from '../../support/problems.ts';
import { running } from '../../support/simulators.ts';

test('a register keeps the bits that nothing sets, and a wire may be put together from slices', async () => {
  const sim = await running({
    inputs: { high: Bool, nibble: UInt(4) },
    outputs: { held: UInt(8), swapped: UInt(8) },
    body(m, { high, nibble, held, swapped }) {
      const byte = m.reg('octet', UInt(8), { init: 0x12 });
      m.when(high, () => byte.slice(4, 4).set(nibble)).otherwise(() => byte.slice(0, 4).set(nibble));
      held.set(byte);
      swapped.slice(0, 4).set(byte.slice(4, 4));
      swapped.slice(4, 4).set(byte.slice(0, 4));
    },
  });
  sim.poke({ high: true, nibble: 0xa });
  sim.step();
  expect([sim.peek('held'), sim.peek('swapped')]).toEqual([0xa2, 0x2a]);
});

test('bits with no driver or with two are named', () => {
  const found = problems((_, io) => {
    io.out.slice(0, 4).set(io.nibble); // @a
    io.out.bit(3).set(io.go); // @b
  });
  expect(found).toEqual([
    expect.stringMatching(/^@b: top\.out\[3\]: two drivers: this assignment always overrides the one at @a/),
    expect.stringMatching(/top\.out\[7:4\]: no driver/),
  ]);
});

test("a field of a memory's word cannot be set", () => {
  const found = problems((m, io) => {
    const word = m.memory('words', Struct({ low: UInt(4), high: UInt(4) }), 2).read('word', 0);
    word.low.set(io.nibble); // @a
    io.out.set(0);
  });
  expect(found).toEqual([expect.stringMatching(/^@a: top\.word: an expression cannot be assigned/)]);
});
