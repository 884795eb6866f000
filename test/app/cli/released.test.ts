/** What a release stored opens whole. test/fixtures/released/README.md says what must hold. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { copyOfFixtures, fixture } from '../../support/fixtures.ts';
import { needs } from '../../support/programs.ts';
import { cassius, cassiusJson } from './support.ts';

describe('55f01da', () => {
  const RELEASE = 'released/55f01da';
  const stored = (name: string) => readFileSync(fixture(`${RELEASE}/${name}`), 'utf8');
  const { fen, depth, designs } = JSON.parse(stored('expected.json'));

  test.each(readdirSync(fixture(`${RELEASE}/designs`)))('%s keeps its hash and its search', async (name) => {
    const [path, { hash, ...search }] = [fixture(`${RELEASE}/designs/${name}`), designs[name]];
    expect((await loadDesign(path)).hash).toBe(hash);
    if (search.nodes === undefined) return;
    const { report } = await cassiusJson([
      'search',
      '--design',
      path,
      '--device',
      'model',
      '--fen',
      fen,
      '--depth',
      String(depth),
    ]);
    expect(report.results).toMatchObject([search]);
  });

  test('the board builds its folder', async () => {
    const at = copyOfFixtures(RELEASE);
    expect((await cassius(['bitstream', '--board', at('board.json'), '--out', at('build')])).status).toBe(0);
    expect(readdirSync(at('build'))).toEqual(
      expect.arrayContaining(['build.sh', 'cassius_core.v', 'design.json']),
    );
    expect(JSON.parse(readFileSync(at('build/board.json'), 'utf8'))).toMatchObject(
      JSON.parse(stored('board.json')),
    );
  });

  test('the book lists its moves, and may be built again', async () => {
    const at = copyOfFixtures(RELEASE);
    const { report } = await cassiusJson(['book', '--probe', at('book.bin')]);
    expect(report.moves.map(({ move }: { move: string }) => move).sort()).toEqual(['d2d4', 'e2e4']);
    expect((await cassius(['book', at('games.pgn'), '--out', at('book.bin')])).status).toBe(0);
  });

  test('the match resumes both games', async () => {
    const at = copyOfFixtures(RELEASE);
    const { report, stderr } = await cassiusJson([
      ...['match', '--design', at('designs/pocket.json'), '--opponent-design', at('designs/belle.json')],
      ...['--depth', '2', '--adjudicate', '--games', '2', '--pgn', at('match.pgn')],
    ]);
    expect([report.games, report.resumed, stderr]).toEqual([2, 2, expect.not.stringContaining('warning')]);
    expect(readFileSync(at('match.pgn'), 'utf8')).toBe(stored('match.pgn'));
  });

  test('tune loses no label', async (context) => {
    const [stockfish] = needs(context, 'stockfish');
    const at = copyOfFixtures(RELEASE);
    const { status, stderr } = await cassius([
      ...[
        'tune',
        at('games.pgn'),
        '--design',
        at('designs/pocket.json'),
        '--engine',
        stockfish,
        '--depth',
        '2',
      ],
      ...['--labels', at('games.labels'), '--out', at('t.json')],
    ]);
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('error')]);
    expect(readFileSync(at('games.labels'), 'utf8')).toBe(stored('games.labels'));
  });

  test('the experiment loses no game', async () => {
    const at = copyOfFixtures(RELEASE);
    const args = [
      '--design',
      at('designs/pocket.json'),
      '--depths',
      '1-2',
      '--games',
      '2',
      '--out',
      at('experiment'),
    ];
    const { status, stderr } = await cassius(['experiment', 'depth', ...args]);
    expect([status, stderr]).toEqual([0, expect.stringContaining('Resuming with 2 results')]);
    expect(readFileSync(at('experiment/depth.pgn'), 'utf8')).toBe(stored('experiment/depth.pgn'));
  });
});
