import { expect, test } from 'vitest';
import { dp16kd } from '../../../../src/compiler/toolchain/gates/ecp5Cells.ts';
import { gateNetlist } from '../../../../src/compiler/toolchain/gates/gateNetlist.ts';
import { MappedCell } from '../../../../src/compiler/toolchain/gates/mappedCell.ts';
import { mapDesign } from '../../../../src/compiler/toolchain/synthesize.ts';
import { circuitOf, differingParts, LOGIC, memory } from './circuits.ts';

const SHAPES = [
  memory('twoPort', 9, 8),
  memory('bytes', 5, 36),
  memory('writeFirst', 10, 4),
  memory('preset', 6, 12),
  memory('wideWrite', 9, 2),
];

test.each([
  ['ice40', ['SB_RAM40_4K', 'SB_CARRY']],
  ['ecp5', ['DP16KD', 'MULT18X18D', 'CCU2C']],
  ['virtex-e', ['RAMB4_S8_S8', 'MUXCY']],
  ['xc7', ['RAMB18E1', 'DSP48E1', 'CARRY4']],
] as const)('the %s netlist behaves as its source, block RAMs included', async (target, expectedCells) => {
  const parts = [...LOGIC, ...SHAPES];
  const source = circuitOf(parts);
  const gates = await gateNetlist(source, target);
  expect(Object.keys((await mapDesign(source, target)).cells)).toEqual(
    expect.arrayContaining([...expectedCells]),
  );
  expect(await differingParts(parts, [source, gates])).toEqual([]);
});

test('a stack of 72 bits keeps them all on xc7', async () => {
  const part = memory('twoPort', 6, 72);
  const source = circuitOf([part]);
  expect(await differingParts([part], [source, await gateNetlist(source, 'xc7')])).toEqual([]);
});

test('a block RAM does not give the old word to a read that meets a write, unless logic sees to it', async () => {
  const part = memory('twoPort', 4, 16);
  const careless = circuitOf([{ ...part, body: part.body.replace('(* ', '(* no_rw_check, ') }]);
  expect(await differingParts([part], [careless, await gateNetlist(careless, 'ice40')])).toEqual([part.name]);
});

test('a mode that has no model is refused by name', () => {
  const json = { type: 'DP16KD', parameters: { REGMODE_A: 'OUTREG' }, attributes: {}, connections: {} };
  expect(() => dp16kd(new MappedCell('ram', json))).toThrow('a DP16KD with REGMODE_A set to OUTREG');
});
