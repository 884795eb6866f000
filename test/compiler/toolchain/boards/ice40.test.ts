import { expect, test } from 'vitest';
import { routeIce40 } from '../../../../src/compiler/toolchain/boards/ice40.ts';

const HX1K = { family: 'ice40', device: 'hx1k', package: 'tq144' } as const;

/** Inverters in a row, as Yosys would write them. */
function chain(length: number) {
  const cells = Array.from({ length }, (_, index) => ({
    type: 'SB_LUT4',
    parameters: { LUT_INIT: '01'.repeat(8) },
    port_directions: { I0: 'input', O: 'output' },
    connections: { I0: [index + 2], O: [index + 3] },
  }));
  const ports = { a: { direction: 'input', bits: [2] }, y: { direction: 'output', bits: [length + 2] } };
  return JSON.stringify({
    modules: { top: { attributes: { top: 1 }, ports, cells: { ...cells }, netnames: {} } },
  });
}

test('a netlist that is too large is refused before it is placed', async () => {
  const stages: string[] = [];
  const routing = routeIce40(HX1K, chain(1300), 'set_io a 9\nset_io y 8\n', {
    onProgress: (stage) => stages.push(stage),
  });
  await expect(routing).rejects.toMatchObject({
    usage: expect.arrayContaining([{ resource: 'ICESTORM_LC', used: 1301, available: 1280 }]),
  });
  expect(stages).toContain('Packing');
  expect(stages).not.toContain('Routing');
});

test('a pin that the package lacks is a mistake in the input', async () => {
  await expect(routeIce40(HX1K, chain(1), 'set_io a Z99\nset_io y 8\n')).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining("pin named 'Z99'"),
  });
});
