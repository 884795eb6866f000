import { expect, test } from 'vitest';
import { raceSimulators } from '../../../src/host/lab/bench/races.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { KIWIPETE } from '../../machine/reference/support.ts';

test('once the simulator is built, the progress says that it is being timed', async () => {
  const steps: string[] = [];
  const options = { design: 'pocket', onProgress: (step: string) => steps.push(step) };
  const { ours } = await raceSimulators(options, 1, { positions: [parseFen(KIWIPETE)], depth: 1 }, false);
  expect(ours).toBeGreaterThan(0);
  expect(steps.slice(-2)).toEqual(['Compiling the Verilog to WebAssembly', 'Timing 1 lane']);
});
