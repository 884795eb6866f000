import { expect, test, vi } from 'vitest';
import { cassius, cassiusJson } from './support.ts';

// A whole core takes Yosys minutes, so the command is given a small circuit in its place.
vi.mock('../../../src/host/device/rtl.ts', () => ({
  rtlOf: () => ({
    top: 'pair',
    files: {
      'pair.v': `
        module parity(input clk, input [3:0] d, output reg q); always @(posedge clk) q <= ^d; endmodule
        module pair(input clk, input [7:0] d, output [1:0] q);
          parity low(clk, d[3:0], q[0]);
          parity high(clk, d[7:4], q[1]);
        endmodule`,
    },
  }),
}));

test('synth reports the area, whole and by module', async () => {
  const { report } = await cassiusJson(['synth', '--target', 'ice40']);
  expect(report).toMatchObject({ target: 'ice40', luts: 2, flipFlops: 2, blockRams: 0, logicLevels: 1 });
  expect(report.modules[0]).toMatchObject({ name: 'parity', instances: 2, luts: 2 });
  const { stdout } = await cassius(['synth', '--target', 'ice40']);
  expect(stdout).toMatch(/^parity +2 +2 +2 +0$/m);
  expect(stdout).toContain('Flattened: 2 LUTs, 2 flip-flops, 0 block RAMs, 1 logic level.');
});
