/** A PASS is about the files that the user means, as they are now. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BY_MACRO, coreBeside, expectEditSeen, QUICK_CHECK } from './ownVerilog.ts';
import { cassius, cassiusJson } from './support.ts';

test.each(['sim', 'verilator', 'icarus'])('a second copy of the core is refused on %s', async (device) => {
  const at = await coreBeside();
  cpSync(at('core'), at('copy'), { recursive: true });
  const args = ['--rtl', at('core'), '--filelist', at('copy/files.f'), '--device', device, ...QUICK_CHECK];
  const { status, stderr } = await cassius(['cosim', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is defined twice, in .*copy.* and in .*core/)]);
});

test('sim sees an edit to a file that a macro names', () => expectEditSeen('sim', BY_MACRO));

test('every report names the top, the files that were checked, and one that was not', async () => {
  const at = await coreBeside();
  writeFileSync(at('core/patch.v'), 'module patch; endmodule\n');
  const args = [
    'cosim',
    '--rtl',
    at('core'),
    ...QUICK_CHECK,
    '--junit',
    at('r.xml'),
    '--summary',
    at('r.md'),
  ];
  const { report, stderr } = await cassiusJson(args);
  const listed = readFileSync(at('core/files.f'), 'utf8').trim().split('\n');
  expect(stderr).toContain('patch.v is not checked: files.f does not list it');
  expect(report).toMatchObject({
    top: 'cassius_core',
    files: listed.map((name) => at(`core/${name}`)),
    uncheckedFiles: [at('core/patch.v')],
  });
  const texts = [
    (await cassius(args)).stdout,
    ...['r.xml', 'r.md'].map((name) => readFileSync(at(name), 'utf8')),
  ];
  for (const text of texts) {
    expect(text).toMatch(/(Top: +|"top" value=")cassius_core/);
    for (const path of [...report.files, ...report.uncheckedFiles]) expect(text).toContain(path);
  }
});

test.for([
  [['absent.epd'], 2, 'no such file'],
  [['--depth', 'deep'], 2, 'must be a whole number'],
  [['--threads', '0'], 2, 'must be a whole number'],
  [['--device', 'serial:absent'], 3, 'absent'],
] as const)('no PASS is left after a run with %j', async ([flags, status, cause]) => {
  const at = await coreBeside();
  const args = [
    'cosim',
    '--design',
    'belle-1976',
    ...QUICK_CHECK,
    '--junit',
    at('r.xml'),
    `--summary=${at('r.md')}`,
  ];
  const reports = () => ['r.xml', 'r.md'].map((name) => readFileSync(at(name), 'utf8'));
  await cassius(args);
  expect(reports()).toEqual([expect.stringContaining('errors="0"'), expect.stringContaining('PASS')]);
  expect((await cassius([...args, ...flags])).status).toBe(status);
  expect(reports()).toEqual([expect.stringContaining('errors="1"'), expect.not.stringContaining('PASS')]);
  for (const text of reports()) expect(text).toContain(cause);
  expect((await cassius(args)).status).toBe(0);
});
