import { expect, test } from 'vitest';
import { runProgram } from '../../../src/platform/processes.ts';
import { folderWith } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { cassiusJson } from './support.ts';

test.for([
  ['generator', 'brutus'],
  ['generator', 'pocket'],
  ['axi-lite', 'pocket'],
])("--part %s of %s passes Verilator's lint", async ([part, design], context) => {
  needs(context, 'verilator');
  const cwd = folderWith();
  await cassiusJson(['emit', '--out', cwd, '--part', part, '--design', design]);
  const lint = await runProgram('verilator', ['--lint-only', '-Wall', '-f', 'files.f'], { cwd });
  expect(lint.stderr).toBe('');
});
