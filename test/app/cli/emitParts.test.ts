import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../host/device/support.ts';
import { cassius, cassiusJson } from './support.ts';

async function emit(...flags: string[]) {
  const folder = folderWith();
  return { folder, ...(await cassiusJson(['emit', '--out', folder, '--prefix', 'chess', ...flags])).report };
}

test.for([
  ['generator', 'chess_move_generator', 0],
  ['axi-lite', 'chess_axi_lite', 5],
  ['axi-stream', 'chess_axi_stream', 1],
] as const)('--part %s writes its top', async ([part, top, extras]) => {
  const { folder, files, extraFiles, ...report } = await emit('--part', part, '--design', 'pocket');
  expect(report).toMatchObject({ part, top });
  expect([files.at(-1), extraFiles.length]).toEqual([`${top}.v`, extras]);
  const listed = readFileSync(join(folder, `${top}.core`), 'utf8').matchAll(/^ +- "(.*)"$/gm);
  expect([...listed].map(([, name]) => name)).toEqual(files);
  expect([...files, ...extraFiles].filter((name) => !existsSync(join(folder, name)))).toEqual([]);
});

test('--testbench adds a bench, and keeps it out of files.f', async () => {
  const { folder, extraFiles } = await emit('--testbench', '--design', 'pocket');
  expect(extraFiles).toEqual(['chess_testbench.v']);
  expect(readFileSync(join(folder, extraFiles[0]), 'utf8')).toContain('module chess_testbench;');
  expect(readFileSync(join(folder, 'files.f'), 'utf8')).not.toContain('testbench');
});

test.for([
  [['--part', 'axi-lite', '--testbench'], 'cannot go with --part axi-lite'],
  [['--part', 'uart'], 'needs --clock MHZ'],
  [['--part', 'uart', '--clock', '4'], 'at 4 MHz --baud can be at most 500,000'],
  [['--baud', '9600'], '--baud needs --part uart'],
  [['--part', 'wheel'], 'core, generator, axi-lite'],
  [['--testbench', '--prefix', '9lives'], 'cannot start a Verilog name'],
] as const)('%j is refused', async ([flags, words]) => {
  const outcome = await cassius(['emit', '--out', folderWith(), ...flags]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
