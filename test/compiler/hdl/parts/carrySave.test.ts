import { it } from 'vitest';
import { Bits, Bool, bitsFor, defineModule, several, UInt, Vec } from '../../../../src/compiler/hdl/index.ts';
import { carrySave, countOnes } from '../../../../src/compiler/hdl/parts/carrySave.ts';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { Random } from '../../../../src/machine/chess/random.ts';

const random = new Random(3);

it.each([1, 2, 3, 5, 9, 17, 48, 64])(
  'counts %i conditions, and tells whether several hold',
  async (width) => {
    const sim = await simulate(
      defineModule('counter', {
        inputs: { flags: Bits(width) },
        outputs: { count: UInt(bitsFor(width)), many: Bool },
        body(_, { flags, count, many }) {
          count.set(countOnes(flags.bits()));
          many.set(several(flags.bits()));
        },
      }),
    );
    for (let trial = 0; trial < 200; trial++) {
      // Mostly a few, since those tell one from several.
      const draws = trial === 0 ? 0 : trial % 4 === 0 ? 2 * trial : 1 + (trial % 3);
      const raised = new Set(Array.from({ length: draws }, () => random.below(width)));
      const flags = [...raised].reduce((bits, place) => bits | (1n << BigInt(place)), 0n);
      sim.poke({ flags });
      sim.expect({ count: raised.size, many: raised.size > 1 });
    }
  },
);

it.each([2, 3, 7])('turns %i numbers into two with the same sum, wrapping round', async (count) => {
  const sim = await simulate(
    defineModule('adder', {
      inputs: { numbers: Vec(count, UInt(9)) },
      outputs: { sum: UInt(9) },
      body(m, { numbers, sum }) {
        const [first, second] = carrySave(m, 'rows', numbers.items);
        sum.set(first.add(second));
      },
    }),
  );
  for (let trial = 0; trial < 100; trial++) {
    const numbers = Array.from({ length: count }, () => random.below(512));
    sim.poke({ numbers });
    sim.expect({ sum: numbers.reduce((a, b) => a + b) % 512 });
  }
});
