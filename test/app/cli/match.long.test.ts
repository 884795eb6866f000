/** Whole games, with real opponents, threads and processes. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { expect, test, vi } from 'vitest';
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
