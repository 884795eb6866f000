import { expect, test, vi } from 'vitest';
import { synthesize } from '../../../src/compiler/toolchain/synthesize.ts';
import { cassius, cassiusJson } from './support.ts';

// A whole core takes Yosys minutes, and the toolchain's tests cover its figures.
vi.mock('../../../src/compiler/toolchain/synthesize.ts');
vi.mock('../../../src/host/device/rtl.ts', () => ({ rtlOf: () => ({ top: 'pair', files: {} }) }));

const area = { luts: 1200, flipFlops: 2, blockRams: 0 };
const modules = [{ name: 'parity', instances: 64, ...area }];
const criticalPath = [{ level: 1, signal: 'low.q' }];
vi.mocked(synthesize).mockResolvedValue({
  target: 'ice40',
  ...area,
  cells: {},
  logicLevels: 1,
  criticalPath,
  modules,
});

test('synth passes its flags to Yosys, and reports the area whole and by module', async () => {
  const { report } = await cassiusJson(['synth', '--target', 'ice40', '--native']);
  expect(vi.mocked(synthesize).mock.lastCall).toMatchObject([{ top: 'pair' }, 'ice40', { native: true }]);
  expect(report).toMatchObject({ design: 'brutus', ...area, logicLevels: 1, modules });
  const { stdout } = await cassius(['synth', '--target', 'ice40']);
  expect(stdout).toMatch(/^parity +64 +1,200 +2 +0$[^]*^ +1 {2}low\.q$/m);
  expect(stdout).toContain('Flattened: 1,200 LUTs, 2 flip-flops, 0 block RAMs, 1 logic level.');
});
