import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { temporaryFolder } from '../../../src/platform/files.ts';
import { cassius, cassiusJson } from './support.ts';

const FEN = '4k3/8/8/3p4/4P3/2N5/8/3RK3 w - - 0 1';
const trace = (...flags: string[]) => ['trace', '--fen', FEN, ...flags];

test('a line a cycle tells how the moves are found', async () => {
  const { status, stdout } = await cassius(trace());
  expect(status).toBe(0);
  expect(stdout).toMatch(/^ +0 +0 +enter +Next victim: d5, best of \d+\.$/m);
  expect([...stdout.matchAll(/Lists (\w+)/g)].slice(0, 3).map(([, move]) => move)).toEqual([
    'e4d5',
    'c3d5',
    'd1d5',
  ]);
  expect(stdout).toMatch(/The reference agrees: \d+ moves/);
});

test("--json gives the circuit's result, and a step for each node", async () => {
  const { report } = await cassiusJson(trace('--design', 'pocket', '--depth', '2', '--step', 'node'));
  const engine = new ReferenceEngine(resolveDesign({ extends: 'pocket' }));
  const { bestMove, score, nodes } = engine.run({ kind: 'search', position: parseFen(FEN), depth: 2 });
  expect(report).toMatchObject({ design: 'pocket', bestMove, score, nodes, mismatches: 0 });
  expect(report.steps.filter(({ text }: { text: string }) => text.includes('Enters a node'))).toHaveLength(
    nodes,
  );
});

test('--cycle draws the super-piece, the lights and the winner', async () => {
  const { stdout } = await cassius(trace('--cycle', '1'));
  expect(stdout).toContain('Aggressor array: Who can go to d5?');
  expect(stdout).toMatch(/^5 .* - - - @ - - - - .* \. \. \. # \. \. \. \.$/m);
  expect(stdout).toMatch(/^4 .* \. \. \. \. \* \. \. \. /m);
});

test('--interactive steps both ways, and survives a wrong command', async () => {
  const { stdout, stderr } = await cassius(trace('--interactive'), { input: '\r\nm\nC\nwhat\n9\nq\n\n' });
  expect([...stdout.matchAll(/^Cycle (\d+)/gm)].map(([, cycle]) => Number(cycle))).toEqual([0, 1, 2, 1, 9]);
  expect(stderr).toContain('There is no command "what"');
});

test('--svg and --vcd write files', async () => {
  const [svg, vcd] = ['a slide.svg', 'waves.vcd'].map((name) => join(temporaryFolder(), name));
  const { report } = await cassiusJson(trace('--svg', svg, '--figure', 'comparators', '--vcd', vcd));
  expect(report.files).toEqual([svg, vcd]);
  expect(readFileSync(svg, 'utf8')).toMatch(
    /^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg".*d5 wins.*<\/svg>\n$/,
  );
  const dump = readFileSync(vcd, 'utf8');
  const entered = /\$var wire 1 (\S+) probe_entered/.exec(dump)![1];
  expect(dump.split('\n').filter((line) => line === `1${entered}`)).toHaveLength(report.moves.length + 1);
});

test.for([
  [['--cycle', '9999'], /--cycle 9999 is past the end: the last cycle is \d+/],
  [['--array', 'shared'], /brutus has no array "shared". It has victims, aggressors/],
  [['--depth', '64'], /the depth must be a whole number from 0 to 63/],
  [['--fen', FEN], /one position.*--first 1/],
  [['--interactive', '-'], /cannot come from there/],
  [['--figure', 'pie'], /Allowed choices are board/],
] as const)('%j is refused', async ([flags, message]) => {
  expect(await cassius(trace(...flags))).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
