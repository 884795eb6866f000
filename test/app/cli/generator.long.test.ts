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
