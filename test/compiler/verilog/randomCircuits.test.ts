import { expect, test } from 'vitest';
import { elaborate } from '../../../src/compiler/hdl/index.ts';
import { SIMULATORS } from '../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { lint } from '../../support/lint.ts';
import { needs } from '../../support/programs.ts';
import { mismatches, randomBatch } from '../../support/randomCircuits/batch.ts';
import { STRUCTURES } from '../../support/randomCircuits/structures.ts';
import { OPERATORS } from '../../support/randomCircuits/terms.ts';
import { PROGRAMS_OF } from '../../support/simulators.ts';

// test/support/randomCircuits/run.ts takes any count and seed.
const batch = randomBatch(0, 200);

test('the circuits use every operator and statement, and widths from 1 to 200', () => {
  const statements = ['set', 'set part', 'setAt', 'when', 'elseWhen', 'otherwise', 'instance'];
  const state = ['register', 'register without reset', 'memory.read', 'memory.at'];
  const widths = [1, 31, 32, 33, 63, 64, 65, 128, 129, 200].map((width) => `width ${width}`);
  const wanted = [...OPERATORS, ...statements, ...state, ...Object.keys(STRUCTURES), ...widths];
  expect(wanted.filter((feature) => !batch.features.has(feature))).toEqual([]);
});

test.for(SIMULATORS)('200 random circuits on %s agree with BigInt arithmetic', async (simulator, context) => {
  needs(context, ...PROGRAMS_OF[simulator]);
  expect(await mismatches(batch, { simulator })).toEqual([]);
});

test('their Verilog is clean under -Wall', async (context) => {
  needs(context, 'verilator');
  expect(await lint(emitVerilog(elaborate(batch.definition)))).toBe('');
});

test('one wrong bit is noticed', async () => {
  const small = randomBatch(7, 2);
  small.cycles[9].expected[1] ^= 1n;
  expect(await mismatches(small, {})).toEqual([expect.stringContaining('seed8, cycle 9')]);
});

test.for([1436, 1559, 2523, 7535])(
  'seed %i, with a comparison that can only go one way, is right and clean',
  async (seed, context) => {
    needs(context, 'verilator');
    const one = randomBatch(seed, 1);
    expect(await mismatches(one, {})).toEqual([]);
    expect(await lint(emitVerilog(elaborate(one.definition)))).toBe('');
  },
);

test.for([
  [1096, 'an index that is constant in one copy of a loop'],
  [1399, 'a slice that falls within one part of a concatenation'],
  [1738, 'a shift by a constant of a later copy'],
  [3084, 'an index that cancels out'],
  [5792, 'a shift of a constant of a later copy'],
  [4235, 'a vector that is shorter than its loop'],
] as const)('seed %i, with %s, is right and clean', async ([seed], context) => {
  needs(context, 'verilator', ...PROGRAMS_OF.icarus);
  const one = randomBatch(seed, 1);
  expect(await mismatches(one, { simulator: 'icarus' })).toEqual([]);
  expect(await lint(emitVerilog(elaborate(one.definition)))).toBe('');
});
