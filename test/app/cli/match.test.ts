import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeEngine, UCI_GREETING } from '../../host/lab/support.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

/** Whoever has White mates at once. */
const mateInOne = () => scratchFile('openings.epd', '6rk/6pp/8/6N1/8/8/8/K7 w - -\n');
const roundsIn = (path: string) =>
  [...readFileSync(path, 'utf8').matchAll(/Round "(\d+)"/g)].map(([, round]) => Number(round));

test('a match resumes, grows, and refuses other settings', async () => {
  const pgn = scratchFile('games.pgn', '');
  const args = ['match', '--opponent-design', 'brutus', '--openings', mateInOne(), '--pgn', pgn, '--depth'];
  const first = await cassiusJson([...args, '2', '--games', '2']);
  expect(first.report).toMatchObject({
    device: 'model',
    wins: 1,
    draws: 0,
    losses: 1,
    forfeits: 0,
    elo: 0,
    resumed: 0,
  });
  const second = await cassius([...args, '2', '--games', '3']);
  expect(second.stdout).toContain('2 wins, 0 draws, 1 loss in 3 games: 66.7%');
  expect(second.stdout).toContain('Adjudication  none');
  expect(second.stderr).toMatch(/openings for only 2 games[^]*Resuming with 2 games/);
  const third = await cassius([...args, '3', '--adjudicate']);
  expect(third.status).toBe(2);
  expect(third.stderr).toMatch(/limits: "depth 2" then, "depth 3" now[^]*adjudication: "none" then/);
  expect(roundsIn(pgn)).toEqual([1, 2, 3]);
});

test("the opponent's forfeits are not ours, and a sequential test ends the match", async () => {
  const engine = fakeEngine({ ...UCI_GREETING, 'go*': 'echo bestmove a1a8' });
  const { status, report, stderr } = await cassiusJson([
    ...['match', '--opponent', engine.command, '--openings', mateInOne()],
    ...['--depth', '2', '--opponent-depth', '7', '--sprt', '-400,400'],
  ]);
  expect(status).toBe(0);
  expect(report).toMatchObject({
    games: 4,
    wins: 4,
    forfeits: 0,
    opponentForfeits: 2,
    sprt: { accepted: 'H1' },
  });
  expect(report.opponentForfeitCauses).toEqual({ illegalMove: 2, crash: 0, time: 0 });
  expect(stderr).toContain('Game 2 is forfeited: Fake 1 gave the illegal move "a1a8"');
  expect(engine.heard()).toContain('go depth 7');
});

test('a sequential test that accepts H0 is a check that failed', async () => {
  const args = ['match', '--opponent-design', 'brutus', '--openings', mateInOne(), '--depth', '2'];
  const { status, stdout } = await cassius([...args, '--sprt', '0,800']);
  expect(status).toBe(1);
  expect(stdout).toContain('H0 (0 Elo) accepted');
});

test.each([
  ['match', 2, 'needs an opponent'],
  ['match --opponent a --opponent-design brutus', 2, 'cannot be used with'],
  ['match --opponent a --tc fast', 2, '"fast" is not a time control'],
  ['match --opponent a --sprt 5,0', 2, 'ELO0 below ELO1'],
  ['match --opponent a --resign 700', 2, 'CP,MOVES'],
  ['match --opponent a --cycles 9', 2, '--cycles needs a device that counts them'],
  ['match --opponent a --cycles 9 --device sim', 2, 'The opponent counts no cycles'],
  ['match --opponent a --openings /no/such.epd', 2, 'Cannot read /no/such.epd'],
  ['match --opponent a --device serial:/no/port --concurrency 2', 2, 'only one player'],
  ['match --opponent-design brutus --opponent-option Hsah=1', 2, 'no option "Hsah"'],
  ['match --opponent-design brutus --opponent-option design=pocket', 2, 'with --opponent-design, not'],
  ['experiment depth --option Device=sim', 2, 'with --device, not'],
  ['solve --option Design=pocket', 2, 'with --design, not'],
  ['solve --cycles 9', 2, '--cycles needs a device that counts them'],
  ['match --opponent /no/such/engine', 3, 'Cannot run /no/such/engine'],
  ['experiment', 2, 'Name an experiment: '],
  ['experiment width', 2, 'There is no experiment "width"'],
  ['experiment depth wac.epd', 2, 'takes no positions'],
  ['experiment depth --depths 3', 2, 'two depths'],
  ['experiment depth --depths 5-2', 2, 'as in 2-7'],
])('%s is refused', async (line, status, message) => {
  expect(await cassius(line.split(' '))).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('the depth experiment writes its files, and plays only what it lacks', async () => {
  const openings = mateInOne();
  const out = join(dirname(openings), 'results');
  const args = [
    'experiment',
    'depth',
    '--openings',
    openings,
    '--games',
    '2',
    '--concurrency',
    '1',
    '--out',
    out,
  ];
  expect((await cassius([...args, '--depths', '2,3'])).stdout).toMatch(/2 +3 +2 +1 +0 +1 +0\.500 +0 /);
  const { report, stderr } = await cassiusJson([...args, '--depths', '2-4']);
  expect(stderr).toContain('Resuming with 2 results');
  expect(report.rows).toMatchObject([
    { depth: 2, deeper: 3, wins: 1 },
    { depth: 3, deeper: 4, losses: 1 },
  ]);
  const read = (extension: string) => readFileSync(join(out, `depth.${extension}`), 'utf8');
  expect(read('csv')).toMatch(
    /^depth,deeper,games,wins,draws,losses,score,elo,eloError,.*\n2,3,2,1,0,1,0.5,0,/,
  );
  expect(read('svg').match(/<circle/g)).toHaveLength(2);
  expect(read('pgn')).toMatch(/\[BlackLimits "depth 3"]\n(.+\n)*\[WhiteLimits "depth 4"]/);
  expect(read('state').trim().split('\n')).toHaveLength(5);
  expect((await cassius([...args, '--option', 'Hash=1'])).stderr).toContain('with other settings');
});
