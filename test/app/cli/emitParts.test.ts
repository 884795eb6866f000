import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProgram } from '../../../src/platform/processes.ts';
import { folderWith } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { cassius, cassiusJson } from './support.ts';

async function emit(...flags: string[]) {
  const folder = folderWith();
  return { folder, ...(await cassiusJson(['emit', '--out', folder, '--prefix', 'chess', ...flags])).report };
}

test.for([
  ['generator', 'brutus', 'chess_move_generator'],
  ['generator', 'pocket', 'chess_move_generator'],
  ['axi-lite', 'pocket', 'chess_axi_lite'],
])("--part %s of %s passes Verilator's lint", async ([part, design, top], context) => {
  needs(context, 'verilator');
  const report = await emit('--part', part, '--design', design);
  expect(report).toMatchObject({ part, top });
  expect(existsSync(join(report.folder, 'chess_driver.c'))).toBe(part === 'axi-lite');
  const lint = await runProgram('verilator', ['--lint-only', '-Wall', '-f', 'files.f'], {
    cwd: report.folder,
  });
  expect(lint.stderr).toBe('');
});

test('--testbench adds a bench, and keeps it out of files.f', async () => {
  const { folder, extraFiles } = await emit('--testbench', '--design', 'pocket');
  expect(extraFiles).toEqual(['chess_testbench.v']);
  expect(readFileSync(join(folder, extraFiles[0]), 'utf8')).toContain('module chess_testbench;');
  expect(readFileSync(join(folder, 'files.f'), 'utf8')).not.toContain('testbench');
});

test.for([
  [['--part', 'generator', '--testbench'], 'cannot go with --part generator'],
  [['--part', 'wheel'], 'core, generator, axi-lite'],
  [['--testbench', '--prefix', '9lives'], 'cannot start a Verilog name'],
] as const)('%j is refused', async ([flags, words]) => {
  const outcome = await cassius(['emit', '--out', folderWith(), ...flags]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
