import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const ENDING = '8/2p2k2/3p4/1P6/2n5/8/1B3K2/8 w - -';

test("the ordering experiment compares the host's orderings, resumes, and fails on a score that differs", async () => {
  const positions = scratchFile('set.epd', `${ENDING} id "ending";\n7k/5Q2/6K1/8/8/8/8/8 b - -\n`);
  const out = join(dirname(positions), 'results');
  const args = ['experiment', 'ordering', positions, '--only', 'host', '--depths', '4', '--out', out];
  const { status, report } = await cassiusJson(args);
  expect(status).toBe(0);
  expect(report.rows.slice(0, 2)).toMatchObject([
    { search: 'host', ordering: 'none', cycles: null, luts: null, mismatches: 0 },
    { ordering: 'static', ofStatic: 1 },
  ]);
  expect(report.rows[0].ofStatic).toBeGreaterThan(1);
  expect(new Set(report.rows.map(({ nodes }) => nodes)).size).toBe(7);
  expect(report.notes.at(-1)).toBe('All orderings gave the same score in every position.');
  expect(readFileSync(join(out, 'ordering.csv'), 'utf8')).toMatch(
    /^search,depth,ordering,nodes,.*\nhost,4,none,\d+,/,
  );

  const state = join(out, 'ordering.state');
  writeFileSync(state, readFileSync(state, 'utf8').replace(/(depth 4, history: 8.*"score":)-?\d+/, '$1999'));
  const again = await cassius(args);
  expect(again.stderr).toContain('Resuming with 14 results');
  expect(again.status).toBe(1);
  expect(again.stdout).toMatch(
    /\(ending\), host, depth 4, ordering "history": \+999 in .* but the static order gave/,
  );
});

test.each([
  ['', 'needs positions'],
  ['--design cheops', 'has the cheops architecture'],
  ['--design pocket --depths 32', 'to depth 31 at most'],
  ['--device serial:/no/port', 'a board holds only one'],
  ['--device sim --only host', "runs the host's search on model"],
  ['--option Killers=false', 'takes no --option'],
  ['--games 2', 'takes no --games'],
])('experiment ordering %s is refused', async (line, message) => {
  const result = await cassius(`experiment ordering ${line}`.trim().split(' '));
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
