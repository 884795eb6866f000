import { expect, test } from 'vitest';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const SMOTHERED = '6rk/6pp/8/6N1/8/8/8/K7 w - -';
const GOALS = [
  ['bm Nf7#', true],
  ['bm Ne4 Nf7', true],
  ['bm Ne4', false],
  ['am Nxh7', true],
  ['am Nf7', false],
  ['bm #1', true],
  ['dm 3', true],
  ['bm #-1', false],
  ['bm Ne4; dm 1', false],
  ['c0 "nothing"', null],
] as const;
const suite = () =>
  scratchFile('suite.epd', GOALS.map(([goal], index) => `${SMOTHERED} ${goal}; id "p${index}";\n`).join(''));

test('each kind of goal is judged, and each position is searched afresh', async () => {
  const { status, report } = await cassiusJson(['solve', suite(), '--depth', '2', '--min-solved', '5']);
  expect(status).toBe(0);
  expect(report).toMatchObject({ device: 'model', positions: 10, solved: 5, missed: 4, cycles: null });
  expect(report.results).toMatchObject(
    GOALS.map(([, solved]) => ({ solved, bestMove: 'g5f7', mate: 1, score: null })),
  );
  expect(report.nodes).toBe(10 * report.results[0].nodes);
});

test('misses are listed, and fail only under --min-solved', async () => {
  const { status, stdout, stderr } = await cassius(['solve', suite(), '--depth', '2', '--min-solved', '6']);
  expect([status, stderr]).toEqual([1, 'error: Solved 5, and --min-solved asks for 6.\n']);
  expect(stdout).toMatch(/MISSED +Nf7# +mate in 1 .* p4 +\(wanted not Nf7#\)/);
  expect(stdout).toContain('Missed: p2, p4, p7, p8.');
});

test('a mate that is further off than stated, or not seen, is a miss', async () => {
  const fens = [
    'k7/8/2K5/8/8/8/8/7R w - - dm 1;',
    'k7/8/2K5/8/8/8/8/7R w - - dm 2;',
    '7k/8/8/8/8/8/P7/K7 w - - dm 2;',
  ];
  const { report } = await cassiusJson(['solve', '--depth', '5', ...fens.flatMap((fen) => ['--fen', fen])]);
  expect(report.results).toMatchObject([
    { solved: false, mate: 2 },
    { solved: true },
    { solved: false, mate: null },
  ]);
});
