import { simulate, toVerilog } from 'cassius/hdl';
import { expect, test } from 'vitest';
import { counter } from './counter.ts';

test('it counts while it is enabled, and carries at nine', async () => {
  const sim = await simulate(counter);
  sim.step(3);
  sim.expect({ digit: 0 });
  sim.poke({ enable: true });
  expect(sim.stepUntil({ carry: true })).toBe(9);
  sim.step();
  sim.expect({ digit: 0, carry: false });
  sim.close();
});

test('its Verilog keeps the names of the source', () => {
  const { top, files } = toVerilog(counter, { prefix: 'my' });
  expect(top).toBe('my_counter');
  expect(files['my_counter.v']).toContain('atNine');
});
