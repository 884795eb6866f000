import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KIWIPETE } from '../../machine/reference/support.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const SMALL = ['--design', 'pocket', '--fen', KIWIPETE, '--depth', '1'];
const total = (shares: { cycles: number }[]) => shares.reduce((sum, { cycles }) => sum + cycles, 0);

test('the profile accounts for every cycle that the core counts, by state and by exit', async () => {
  const { report } = await cassiusJson(['bench', '--only', 'cycles', ...SMALL]);
  const { report: search } = await cassiusJson(['search', ...SMALL]);
  const { profile } = report;
  expect(profile).toMatchObject({
    nodes: search.nodes,
    cycles: search.cycles,
    worst: { fen: search.worst.fen },
  });
  expect(total(profile.states)).toBe(search.cycles);
  const enter = profile.states.find(({ name }: { name: string }) => name === 'enter');
  expect(total(enter.exits)).toBe(enter.cycles);
  expect(report).toMatchObject({ oneLane: null, model: null, area: null, board: null });
});

test('the tables go between the comments of a page, and nowhere else', async () => {
  const page = scratchFile('page.md', 'Before\n\n<!-- bench -->\nStale\n<!-- /bench -->\n\nAfter\n');
  const { stdout } = await cassius(['bench', '--only', 'cycles', '--markdown', page, ...SMALL]);
  const [, cycles] = /^Cycles +([\d,]+)$/m.exec(stdout)!;
  const text = readFileSync(page, 'utf8');
  expect(text).toMatch(/^Before\n\n<!-- bench -->\n\nFor pocket[^]*<!-- \/bench -->\n\nAfter\n$/);
  expect(text).toMatch(new RegExp(`^\\| Cycles +\\| ${cycles} `, 'm'));
  expect(text).not.toContain('Stale');

  const other = scratchFile('other.md', 'Mine\n');
  const refusal = await cassius(['bench', '--markdown', other, ...SMALL]);
  expect(refusal).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a page with <!-- bench -->'),
  });
  expect(readFileSync(other, 'utf8')).toBe('Mine\n');
});

test("the model's speed stands beside that of its peer's own bench", async () => {
  const lines = ['Sardine 2.0 by nobody', 'Total time (ms) : 500', 'Nodes searched  : 1000'];
  const peer = scratchFile('peer', `#!/bin/sh\n${lines.map((line) => `echo '${line}'\n`).join('')}`);
  chmodSync(peer, 0o755);
  const { report } = await cassiusJson(['bench', '--only', 'model', '--stockfish', peer, ...SMALL]);
  expect(report.machine.stockfish).toBe('Sardine 2.0');
  expect(report.model).toMatchObject({ peer: 2000, ratio: report.model.ours / 2000 });
});

test.each([
  [['--only', 'speed'], 'There is no part "speed"'],
  [['--threads', '2'], 'one thread against one'],
  [['--design', 'belle-1976'], 'belle-1976'],
  [['--openings', 'absent.epd'], 'Cannot read absent.epd'],
])('bench %j is refused', async (flags, message) => {
  expect(await cassius(['bench', ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
