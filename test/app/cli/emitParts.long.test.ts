import { expect, test } from 'vitest';
import { runProgram } from '../../../src/platform/processes.ts';
import { folderWith } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { cassiusJson } from './support.ts';

test.for([
  ['generator', 'brutus'],
  ['generator', 'pocket'],
  ['axi-lite', 'pocket'],
  ['axi-stream', 'pocket'],
  ['uart', 'pocket', '--clock', '48'],
])("--part %s of %s passes Verilator's lint", async ([part, design, ...flags], context) => {
  needs(context, 'verilator');
  const cwd = folderWith();
  await cassiusJson(['emit', '--out', cwd, '--part', part, '--design', design, ...flags]);
  const lint = await runProgram('verilator', ['--lint-only', '-Wall', '-f', 'files.f'], { cwd });
  expect(lint.stderr).toBe('');
});
