/** The commands on the emitted Verilog, as a user runs them. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { temporaryFolder } from '../../../src/platform/files.ts';
import { cassiusJson } from './support.ts';

const ONE_CORE = ['--lanes', '1', '--threads', '1'];
const emitted = join(temporaryFolder(), 'my rtl');
const { report: written } = await cassiusJson(['emit', '--out', emitted]);

function editedCopy(module: string, pattern: RegExp, replacement: string) {
  const copy = join(temporaryFolder(), 'edited');
  cpSync(emitted, copy, { recursive: true });
  const file = join(copy, `cassius_${module}.v`);
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(pattern, replacement));
  return copy;
}

test('emit names the top and the files that it wrote', () => {
  expect(written.top).toBe('cassius_core');
  expect(readFileSync(join(emitted, 'files.f'), 'utf8').trim().split('\n')).toEqual(written.files);
});

test.for([
  ['brutus', ['--rtl', emitted]],
  ['pocket', ['--design', 'pocket']],
] as const)(
  '%s passes the default suite, which reaches every state, transition and event',
  async ([, subject]) => {
    const { status, report } = await cassiusJson(['cosim', ...subject, '--coverage', ...ONE_CORE]);
    const whole = { total: expect.toSatisfy((total) => total > 25), unreached: [] };
    expect(report).toMatchObject({
      failures: [],
      coverage: { states: whole, transitions: whole, events: whole },
    });
    expect(status).toBe(0);
  },
);

test('coverage names the wire that an event needs, if the Verilog lacks it', async () => {
  const renamed = editedCopy('key_trail', /distance/g, 'gap');
  const { report } = await cassiusJson([
    'cosim',
    '--rtl',
    renamed,
    '--fen',
    START_FEN,
    '--coverage',
    ...ONE_CORE,
  ]);
  expect(report.coverage.events.unreached.map(({ name }) => name)).toContain(
    'a repetition within the search (the Verilog has no searcher.control.trail.distance)',
  );
});

test('a broken term, and no other, is named at a leaf that leaves before its score is out', async () => {
  const broken = editedCopy('term_bishopPair', /(assign endgame = .*);/g, "$1 ^ 8'd16;");
  const search = [
    '--check',
    'search',
    '--depth',
    '1',
    '--stress',
    'window=60:1',
    '--waveforms',
    join(broken, 'waves'),
  ];
  const fen = '2b2bk1/5ppp/8/8/8/6K1/5PPP/8 b - - 0 1';
  const { report } = await cassiusJson(['cosim', '--rtl', broken, '--fen', fen, ...search, ...ONE_CORE]);
  expect(report.explanations[0].parting).toMatchObject({
    node: 2,
    beta: -779,
    differences: [
      { message: "the score is -656, but the model's is -671" },
      { message: expect.stringMatching(/^the term bishopPair is /) },
    ],
  });
});

test('search reports cycles a node and the worst position', async () => {
  const fens = ['--fen', START_FEN, '--fen', '8/8/8/8/8/1qk5/8/K7 w - -'];
  const { report } = await cassiusJson(['search', '--depth', '1', ...fens, ...ONE_CORE]);
  const [start, stalemate] = report.results;
  expect(report).toMatchObject({ device: 'sim', nodes: 22, cycles: start.cycles + stalemate.cycles });
  expect(report.cyclesPerNode).toBe(report.cycles / 22);
  expect(report.worst.cyclesPerNode).toBe(Math.max(start.cycles / 21, stalemate.cycles));
  expect(report.elapsedCycles).toBeGreaterThan(report.cycles);
});
