import { expect, test } from 'vitest';
import { simulate } from '../../../src/hdl.ts';
import { withoutOverflow } from '../../../src/host/device/link/counts.ts';
import { addEffort } from '../../../src/host/verify/cosim.ts';
import { helloOf, resolveDesign } from '../../../src/machine/design/design.ts';
import { counters } from '../../../src/machine/hardware/search/counters.ts';

const hello = helloOf(resolveDesign({ extends: 'pocket', search: { counterBits: 24 } }));
const FULL = 2 ** 24 - 1;

test('a counter that is full stays so, until it is cleared', async () => {
  const sim = await simulate(counters({ stackPlies: 8, counterBits: 3 }));
  const after = (cycles: number, clear: boolean) => {
    sim.poke({ clear, node: true, move: false, cycle: true });
    sim.step(cycles);
    return sim.peek('counts');
  };
  after(1, true);
  expect(after(6, false)).toEqual({ nodes: 6, movesMade: 0, cycles: 6 });
  expect(after(5, false)).toEqual({ nodes: 7, movesMade: 0, cycles: 7 });
  expect(after(1, true)).toEqual({ nodes: 0, movesMade: 0, cycles: 0 });
});

test('a full count of cycles is no number, and nor is a sum that holds it', () => {
  const result = withoutOverflow({ status: 'done', leaves: 5, movesMade: FULL - 1, cycles: FULL }, hello);
  expect(result).toEqual({ status: 'done', leaves: 5, movesMade: FULL - 1, cycles: NaN });
  expect([7, NaN, 7].reduce(addEffort, null)).toBeNaN();
});

test('a full count of leaves is an error', () => {
  const result = withoutOverflow({ status: 'done', leaves: FULL, movesMade: FULL, cycles: FULL }, hello);
  expect(result).toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('Raise search.counterBits'),
  });
});
