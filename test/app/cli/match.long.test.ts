/** Whole games, with real opponents, threads and processes. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Chess } from 'chess.js';
import { expect, test, vi } from 'vitest';
import { SELECTIVE_SWITCHES } from '../../../src/host/engine/search/switches.ts';
import { packageRoot } from '../../../src/platform/files.ts';
import { needs } from '../../support/programs.ts';
import { cassiusJson, scratchFile } from './support.ts';

const gamesIn = (path: string) =>
  readFileSync(path, 'utf8')
    .split(/(?=\[Event )/)
    .filter(Boolean);

test.for(['stockfish', 'fairymax', 'phalanx'])(
  '%s plays a pair that chess.js can follow to its end',
  async (opponent, context) => {
    needs(context, opponent);
    const pgn = scratchFile('games.pgn', '');
    const openings = scratchFile(
      'openings.epd',
      'r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq -',
    );
    const { report } = await cassiusJson([
      ...['match', '--opponent', opponent, '--games', '2', '--openings', openings, '--pgn', pgn],
      ...['--tc', '600+0.1', '--depth', '1', '--opponent-depth', '3'],
    ]);
    expect(report).toMatchObject({ games: 2, forfeits: 0, opponentForfeits: 0 });
    const areOver = gamesIn(pgn).map((game) => {
      const chess = new Chess();
      chess.loadPgn(game.replace(/\}\s\{/, ' '));
      return chess.isGameOver() || game.includes('resignation');
    });
    expect(areOver).toEqual([true, true]);
  },
);

test('a match that is killed resumes on two threads, with each game once', async () => {
  const pgn = scratchFile('games.pgn', '');
  const args = ['match', '--opponent-design', 'brutus', '--depth', '1', '--resign', '200,1', '--pgn', pgn];
  const main = join(packageRoot, 'src/app/cli/main.ts');
  const child = spawn(
    process.execPath,
    ['--import', import.meta.resolve('tsx'), main, ...args, '--games', '9999'],
    { stdio: 'ignore' },
  );
  try {
    await vi.waitUntil(() => gamesIn(pgn).length >= 2, { timeout: 200_000, interval: 20 });
  } finally {
    child.kill('SIGKILL');
    await once(child, 'close');
  }
  const before = readFileSync(pgn, 'utf8');
  const games = gamesIn(pgn).length + 4;
  const { report } = await cassiusJson([...args, '--games', String(games), '--concurrency', '2']);
  expect(report).toMatchObject({ games, forfeits: 0, concurrency: 2 });
  expect(readFileSync(pgn, 'utf8').startsWith(before)).toBe(true);
  const rounds = gamesIn(pgn).map((game) => Number(/Round "(\d+)"/.exec(game)?.[1]));
  expect(rounds.sort((a, b) => a - b)).toEqual(Array.from({ length: games }, (_, index) => index + 1));
});

test('by default the depth experiment plays 100 games a pair, from 2 against 3 to 6 against 7', async () => {
  const openings = scratchFile('mate.epd', '6rk/6pp/8/6N1/8/8/8/K7 w - -');
  const flags = ['--openings', openings, '--option', 'Hash=1', '--concurrency', '1'];
  const { report } = await cassiusJson(['experiment', 'depth', ...flags, '--out', dirname(openings)]);
  expect(report).toMatchObject({ design: 'brutus', device: 'model' });
  expect(report.rows).toMatchObject(
    [2, 3, 4, 5, 6].map((depth) => ({ depth, deeper: depth + 1, games: 100, wins: 50, losses: 50 })),
  );
});

test("a depth counts the core's plies with the host's", async () => {
  // Here each depth has a score of its own.
  const fen = 'k7/8/1p6/8/6P1/8/8/N6K w - -';
  const common = ['--design', 'pocket', '--fen', fen, '--depth'];
  const plain = [...SELECTIVE_SWITCHES, 'CheckExtension'].flatMap((name) => ['--option', `${name}=false`]);
  const scoreOf = async (...args: string[]) => (await cassiusJson(args)).report.results[0].score;
  const [core, whole]: number[][] = [[], []];
  for (const depth of ['2', '3', '4', '5']) {
    core.push(await scoreOf('search', ...common, depth, '--device', 'model', '--threads', '1'));
    whole.push(await scoreOf('solve', ...common, depth, ...plain, '--option', 'Hash=1'));
  }
  expect(whole).toEqual(core);
  expect(new Set(core).size).toBe(4);
});
