import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UInt } from '../../../../src/compiler/hdl/index.ts';
import { fifo } from '../../../../src/compiler/hdl/parts/fifo.ts';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';

test('a queue holds its depth and one more, then gives an item a cycle', async () => {
  const sim = await simulate(fifo(UInt(8), 2));
  sim.send('incoming', [1, 2, 3, 4, 5]);
  sim.step(3);
  sim.expect({ incoming: { ready: false } });
  const before = sim.cycle;
  expect(sim.receive('outgoing', 5)).toEqual([1, 2, 3, 4, 5]);
  expect(sim.cycle - before).toBe(5);
  sim.expect({ outgoing: { valid: false } });
});

test('items keep their order whenever either side stalls', async () => {
  const sim = await simulate(fifo(UInt(8), 1));
  const stalls = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: 40, maxLength: 80 });
  const property = fc.property(stalls, (cycles) => {
    sim.reset();
    const [sent, received]: number[][] = [[], []];
    for (const [valid, ready] of [...cycles, ...Array<[boolean, boolean]>(5).fill([false, true])]) {
      sim.poke({ incoming: { valid, data: sent.length }, outgoing: { ready } });
      if (valid && sim.peek('incoming').ready) sent.push(sent.length);
      if (ready && sim.peek('outgoing').valid) received.push(sim.peek('outgoing').data);
      sim.step();
    }
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
