/** A password reaches no message and no file. None of these commands gets as far as a connection. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fakeEngine, UCI_GREETING } from '../../host/lab/support.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const URL = 'nats://ann:hunter2@127.0.0.1:4222';
const PERFT = ['perft', '--depth', '1', '--device', 'model'];

test.each([
  [[...PERFT, URL]],
  [[...PERFT, `--natz=${URL}`]],
  [[...PERFT, `-nats=${URL}`]],
  [[...PERFT, '--depth', URL]],
  [[...PERFT, '--device', URL]],
  [[...PERFT, '--design', URL]],
  [[...PERFT, '--fen', 'tls://ann:hunter2-and-then-a-long-way-more-than-is-quoted@127.0.0.1']],
  [[...PERFT, 'nats://ann:a b@/c:hunter2@127.0.0.1']],
  [[...PERFT, 'nats://hunter2@127.0.0.1']],
  [[...PERFT, 'nats:/ann:hunter2@127.0.0.1']],
  [[...PERFT, 'nats//hunter2@127.0.0.1']],
  [[...PERFT, 'ann:hunter2@127.0.0.1']],
  [[...PERFT, '--nats-password=hunter2']],
  [[...PERFT, 'NATS_TOKEN=hunter2']],
  [['worker', URL]],
  [[URL]],
  [['match', '--opponent', `e --nats ${URL} "`]],
  [['solve', '--option', URL]],
])('%j is refused without its password', async (args) => {
  const { status, stdout, stderr } = await cassius(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining('error:')]);
  expect(stdout + stderr).not.toContain('hunter2');
});

test('a message with no password in it is left as it is', async () => {
  const { stderr } = await cassius(['perft', '--depth', '1', '--nats', 'http://127.0.0.1']);
  expect(stderr).toContain('as nats://HOST:PORT or tls://HOST:PORT. USER:PASSWORD@ or TOKEN@ may stand');
  expect((await cassius([...PERFT, 'node_modules/@me/a.epd'])).stderr).toContain('node_modules/@me/a.epd');
});

test("a match keeps no password of its opponent's, and resumes with another", async () => {
  const { command } = fakeEngine({ ...UCI_GREETING, 'go*': 'echo bestmove g5f7' });
  const [pgn, openings] = [scratchFile('a.pgn', ''), scratchFile('a.epd', '6rk/6pp/8/6N1/8/8/8/K7 w - -')];
  const match = (password: string) => [
    ...['match', '--openings', openings, '--depth', '2', '--games', '2', '--pgn', pgn],
    ...['--opponent', `env NATS_TOKEN=${password} ${command} --nats ${URL.replace('hunter2', password)}`],
  ];
  expect((await cassius(match('hunter2'))).status).toBe(0);
  expect(readFileSync(pgn, 'utf8') + readFileSync(`${pgn}.state`, 'utf8')).not.toContain('hunter2');
  expect((await cassiusJson(match('changed'))).report.resumed).toBe(2);
});
