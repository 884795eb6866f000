import { describe, expect, test } from 'vitest';
import { defaultCases } from '../../../src/host/verify/defaultSuite.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const ON_MODEL = ['--device', 'model', '--threads', '1'];
const MOST_MOVES = '3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -';

test('designs lists the presets', async () => {
  const { report } = await cassiusJson(['designs']);
  expect(report.designs[0]).toMatchObject({ name: 'brutus', hash: expect.stringMatching(/^[\da-f]{16}$/) });
});

describe('perft', () => {
  const file = scratchFile(
    'counts.epd',
    `${START_FEN} ;D1 20 ;D2 400\n${MOST_MOVES} ;D1 217\n4k3/8/8/8/8/8/8/RN2K3 w Q -`,
  );

  test('a wrong count fails, and the report says what each was checked against', async () => {
    const { status, report } = await cassiusJson(['perft', '--depth', '1', file, ...ON_MODEL]);
    expect(status).toBe(1);
    expect(report).toMatchObject({
      device: 'model',
      mismatches: 1,
      checkedAgainst: { published: 2, model: 0, nothing: 1 },
      cycles: null,
      seconds: expect.any(Number),
      results: [
        { fen: START_FEN, depth: 1, leaves: 20, checkedAgainst: 'published' },
        { leaves: 218, expected: 217 },
        { leaves: 15, checkedAgainst: null },
      ],
      failures: [
        {
          file,
          line: 2,
          differences: [{ message: 'depth 1 has 218 leaves, but the published count is 217' }],
        },
      ],
    });
  });

  test('--max-leaves takes the deepest published count within it', async () => {
    const { status, stdout } = await cassius([
      'perft',
      '--max-leaves',
      '1e3',
      file,
      '--first',
      '1',
      ...ON_MODEL,
    ]);
    expect(stdout).toMatch(/^ +2 +400 {2}= published/m);
    expect(stdout).toContain('PASS No mismatch: 1 checked against published counts, 0 against the model');
    expect(status).toBe(0);
  });

  test('--divide counts under each move, and the model alone earns no PASS', async () => {
    const { stdout } = await cassius(['perft', '--depth', '3', '--divide', ...ON_MODEL]);
    expect(stdout).toMatch(/ 440 {2}g1f3 +Nf3\n[^]* 8,902 {2}unchecked/);
    expect(stdout).toContain('the model cannot check itself');
    expect(stdout).not.toContain('PASS');
  });
});

describe('eval', () => {
  test('gives the score for the side to move, and the terms for White', async () => {
    const fens = ['--fen', '4k3/8/8/8/8/8/8/R3K3 b - -', '--fen', MOST_MOVES];
    const [rookDown, queens] = (await cassiusJson(['eval', ...fens, ...ON_MODEL])).report.results;
    expect(rookDown.score).toBeLessThan(-300);
    expect(rookDown.terms.material.endgame).toBeGreaterThan(300);
    expect(queens.score).toBeGreaterThan(8000);
  });

  test('follows --design', async () => {
    const design = scratchFile(
      'plain.json',
      '{ "name": "plain", "evaluator": { "terms": { "kingSafety": false } } }',
    );
    const { stdout } = await cassius(['eval', '--design', design, ...ON_MODEL]);
    expect(stdout).toMatch(/plain on model[^]*material +0 +0/);
    expect(stdout).not.toContain('kingSafety');
  });
});

describe('search', () => {
  test('gives a score or a mate, never both', async () => {
    const input = [
      '8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113',
      '8/8/8/8/8/1qk5/8/K7 w - -',
      MOST_MOVES,
    ].join('\n');
    const { report } = await cassiusJson(['search', '--depth', '2', '-', ...ON_MODEL], { input });
    expect(report.results).toMatchObject([
      { bestMove: 'g3h3', score: null, mate: 1, cycles: null },
      { bestMove: null, score: 0, mate: null, nodes: 1 },
      { score: null, mate: 1 },
    ]);
    expect(report).toMatchObject({ movesMade: null, cycles: null, elapsedCycles: null, worst: null });
    expect(report.nodes).toBe(report.results[0].nodes + 1 + report.results[2].nodes);
  });

  test('says when --nodes stopped it', async () => {
    const { stdout } = await cassius(['search', '--depth', '9', '--nodes', '5', ...ON_MODEL]);
    expect(stdout).toMatch(/^- +no score +5 {2}start position {2}\(stopped\)$/m);
  });
});

describe('cosim', () => {
  test('the model against itself is not passed off as a check', async () => {
    const { stdout, stderr } = await cassius(['cosim', '--check', 'eval', ...ON_MODEL]);
    expect(stderr).toContain('compares the model with itself');
    expect(stdout).toContain(
      `No hardware was checked: the model ran against itself on ${defaultCases().length} positions`,
    );
    expect(stdout).not.toContain('PASS');
  });

  test('--random follows --seed, and --check chooses what is compared', async () => {
    const run = async (seed: string) =>
      (await cassiusJson(['cosim', '--random', '30', '--seed', seed, '--check', 'moves', ...ON_MODEL]))
        .report;
    const [first, again, other] = [await run('5'), await run('5'), await run('6')];
    expect(first).toMatchObject({ positions: 30, mismatches: 0, failures: [], checks: again.checks });
    expect(Object.keys(first.checks)).toEqual(['moves']);
    expect(other.checks).not.toEqual(first.checks);
  });
});
