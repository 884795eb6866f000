import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE, exampleWith } from '../../examples/generator.ts';
import { folderWith } from '../../host/device/support.ts';
import { cassius, cassiusJson } from './support.ts';

const ON_SIM = [...EXAMPLE, '--device', 'sim'];
const BLOCKED = 'r3k3/8/8/8/8/8/P7/RN2K3 w Q - 0 1';

test('a fault is shrunk, with a waveform, reports, and a command that shows it again', async () => {
  const folder = folderWith();
  const [junit, summary] = ['junit.xml', 'summary.md'].map((name) => join(folder, name));
  const faulty = ['cosim', ...ON_SIM, '--define', 'PLANTED_FAULT', '--waveforms', folder];
  const { status, report } = await cassiusJson([
    ...faulty,
    '--fen',
    BLOCKED,
    '--junit',
    junit,
    '--summary',
    summary,
  ]);
  const [{ shrunk, waveform, command }] = report.explanations;
  expect([status, shrunk.fen]).toEqual([1, '4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1']);
  expect(command).toContain(`--define PLANTED_FAULT --fen '${shrunk.fen}'`);
  expect(readFileSync(waveform, 'utf8')).toMatch(/\$var wire 6 \S+ move_from/);
  for (const file of [junit, summary])
    expect(readFileSync(file, 'utf8')).toContain('not even pseudo-legal: e1c1');
  expect(await cassius([...faulty, '--fen', shrunk.fen])).toMatchObject({ status: 1 });
});

test('perft counts its leaves, and sees the fault', async () => {
  const { status, report } = await cassiusJson(['perft', ...ON_SIM, '--depth', '2']);
  expect([status, report.leaves]).toEqual([0, 400]);
  const faulty = await cassius([
    'perft',
    ...ON_SIM,
    '--define',
    'PLANTED_FAULT',
    '--depth',
    '2',
    '--fen',
    BLOCKED,
  ]);
  expect(faulty.status).toBe(1);
});

test('a list that overruns its budget is a mismatch', async () => {
  const { status, report } = await cassiusJson([
    'cosim',
    ...ON_SIM,
    '--fen',
    'startpos',
    '--max-cycles',
    '50',
  ]);
  expect([status, report.failures[0].differences[0].message]).toEqual([
    1,
    expect.stringContaining('did not end within 50 cycles'),
  ]);
});

test('every missing, misshapen or undriven port is named', async () => {
  const flags = exampleWith(
    ['output logic         move_valid, move_end,', 'input logic go, output logic move_valid, move_last,'],
    ['[2:0]   move_promotion', '[3:0] move_promotion'],
    ['logic found;', 'logic found, move_end;'],
  );
  const { status, stderr } = await cassius(['cosim', ...flags, '--device', 'sim']);
  expect(status).toBe(2);
  expect(stderr).toMatch(
    /move_end is missing, but must be .*\n.*move_promotion is .*4.*3.*\n.*go is an input/,
  );
});

test.for([
  [['cosim', '--part', 'generator'], 'Name the Verilog'],
  [['cosim', '--moves', 'legal'], '--moves needs --part generator'],
  [['emit', '--moves', 'legal'], '--moves needs --part generator'],
  [['cosim', ...EXAMPLE, '--depth', '2'], '--depth cannot go with a move generator'],
  [['cosim', ...EXAMPLE, '--device', 'model'], 'needs a simulator'],
  [['cosim', ...EXAMPLE, '--top', 'nothing'], 'has no module "nothing"'],
  [['synth', ...EXAMPLE.slice(2)], 'Name the module to measure'],
] as const)('%j is refused', async ([args, words]) => {
  expect(await cassius([...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
