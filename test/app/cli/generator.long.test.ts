import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { PROGRAMS_OF } from '../../support/simulators.ts';
import { cassius, cassiusJson } from './support.ts';

async function emitted() {
  const folder = folderWith();
  await cassius(['emit', '--part', 'generator', '--design', 'pocket', '--prefix', 'other', '--out', folder]);
  return folder;
}

test.for([
  ['sim', []],
  ['verilator', []],
  ['icarus', ['--first', '3']],
] as const)('our own generator passes as a foreign folder on %s', async ([device, flags], context) => {
  needs(context, ...PROGRAMS_OF[device]);
  const folder = await emitted();
  for (const name of ['design.json', 'emitted.json', 'source-map.json', 'files.f'])
    rmSync(join(folder, name));
  const { status, report } = await cassiusJson([
    'cosim',
    '--part',
    'generator',
    '--rtl',
    folder,
    '--device',
    device,
    ...flags,
  ]);
  expect([status, report]).toMatchObject([0, { top: 'other_move_generator', mismatches: 0 }]);
});

test('it has the order of its own design, and not that of another', async () => {
  const ordered = [
    'cosim',
    '--part',
    'generator',
    '--rtl',
    await emitted(),
    '--moves',
    'ordered',
    '--first',
    '40',
  ];
  expect(await cassius(ordered)).toMatchObject({ status: 0 });
  expect(await cassius([...ordered, '--design', 'brutus'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('but the order of the search has'),
  });
});

test('a generator that ignores move_ready loses moves under stalls', async () => {
  const folder = await emitted();
  const top = join(folder, 'other_move_generator.v');
  writeFileSync(top, readFileSync(top, 'utf8').replace(/(?<!wire )\bmove_ready\b/g, "1'b1"));
  const check = [
    'cosim',
    '--part',
    'generator',
    '--rtl',
    folder,
    '--fen',
    'startpos',
    '--max-cycles',
    '1000',
  ];
  expect(await cassius(check)).toMatchObject({ status: 0 });
  expect(await cassius([...check, '--stress', 'stalls'])).toMatchObject({ status: 1 });
});

test.for(['legal', 'pseudo-legal'])(
  'the generator of %s moves is clean Verilog, and passes its check and its own bench',
  async (moves, context) => {
    needs(context, 'verilator', 'iverilog');
    const folder = folderWith();
    await cassius(['emit', '--part', 'generator', '--moves', moves, '--testbench', '--out', folder]);
    const inFolder = (program: string, ...args: string[]) =>
      execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
    expect(inFolder('verilator', '--lint-only', '-Wall', '-f', 'files.f')).not.toContain('%Warning');
    inFolder('iverilog', '-o', 'bench', '-f', 'files.f', 'cassius_generator_testbench.v');
    expect(inFolder('vvp', '-n', 'bench')).toMatch(/^PASS/);
    const { report } = await cassiusJson(['cosim', '--part', 'generator', '--rtl', folder, '--moves', moves]);
    expect(report).toMatchObject({ mismatches: 0, positions: 952 });
  },
);
