import { expect, test } from 'vitest';
import { openPlayer } from '../../../../src/host/lab/players/openPlayer.ts';
import { timeControlCommands } from '../../../../src/host/lab/players/xboardCommands.ts';
import { XboardPlayer } from '../../../../src/host/lab/players/xboardPlayer.ts';
import { needs } from '../../../support/programs.ts';
import { fakeEngine, gameOf } from '../support.ts';

const MODERN = {
  'protover 2': `echo 'feature done=0 myname="Fake 2" ping=1 setboard=1 usermove=1 san=1 memory=1 egt="x"'
    echo 'feature option="Own Book -check 1" option="Style -combo *Solid /// Wild" done=1'`,
  'ping*': 'echo pong ${line#ping }',
};
const clock = { remainingMs: 10_000, incrementMs: 100 };

test('a modern engine gets what its features ask for', async () => {
  const engine = fakeEngine({ ...MODERN, go: `echo '5 100002 3 777 e4'; echo move Kd7` });
  const options = ['own book=false', 'Style=solid', 'memory=32'];
  const player = await XboardPlayer.open({ command: engine.command, options });
  const game = gameOf('e1g1', '4k3/8/8/8/8/8/8/4K2R w K -');
  await player.newGame(game, { clock });
  const reply = await player.think(game, { clock, otherClock: { ...clock, remainingMs: 1239 } });
  await player.close();
  expect(player.name).toBe('Fake 2');
  expect(reply).toMatchObject({ move: 'e8d7', mate: 2, score: null, depth: 5, nodes: 777 });
  expect(
    engine
      .heard()
      .filter((line) => !/^(accepted|ping)/.test(line))
      .join('; '),
  ).toBe(
    'xboard; protover 2; rejected egt; option Own Book=0; option Style=Solid; memory 32; new; force; easy; post; ' +
      'setboard 4k3/8/8/8/8/8/8/4K2R w K - 0 1; usermove O-O; level 0 0:10 0.1; time 1000; otim 123; go; force; quit',
  );
});

test('an engine with no features is edited, with its en-passant right', async () => {
  const engine = fakeEngine({ go: `echo '1. ... e5d6'` });
  const player = await XboardPlayer.open({ command: engine.command, patienceMs: 10 });
  const game = gameOf('', '4k3/8/8/3pP3/8/8/8/4K3 w - d6');
  expect(() => player.check(gameOf('', '4k3/8/8/8/8/8/8/4K2R w - -'), {})).toThrow('castling right');
  expect(() => player.check(game, { nodes: 5 })).toThrow('cannot be limited by nodes');
  await player.newGame(game, { depth: 2 });
  expect((await player.think(game, { depth: 2 })).move).toBe('e5d6');
  await player.close();
  expect(engine.heard().join(' ')).toContain('post a2a3 edit # Ke1 Pe5 c Pd7 Ke8 . d7d5 st 3600 sd 2 time');
});

test.each([
  [{ clock: { remainingMs: 120_000, incrementMs: 0, movesToGo: 40 } }, ['level 40 2 0']],
  [{ clock: { remainingMs: 60_500, incrementMs: 2000 } }, ['level 0 1:01 2']],
  [{ moveTimeMs: 2000 }, ['st 2']],
  [{ moveTimeMs: 100 }, ['level 1 0:01 0']],
  [{ nodes: 5000 }, ['st 1', 'nps 5000']],
])('the limits %j', (limits, commands) => {
  expect(timeControlCommands(limits)).toEqual(commands);
});

test.each([
  [{ go: 'echo resign' }, null],
  [{ go: `echo '1-0 {Black resigns}'` }, null],
  [{ go: `echo '1/2-1/2 {a claim}'; echo move e5` }, 'e7e5'],
  [{ go: `echo '0-1 {I win}'` }, 'Fake 2 made a false claim in place of a move: "0-1 {I win}".'],
  [
    { 'usermove*': `echo 'Illegal move (no idea): e4'` },
    'Fake 2 refused a legal move: "Illegal move (no idea): e4".',
  ],
])('an engine that answers %j', async (answers, outcome) => {
  const player = await XboardPlayer.open(fakeEngine({ ...MODERN, ...answers }));
  await player.newGame(gameOf(), { clock });
  const thinking = player.think(gameOf('e2e4'), { clock });
  expect(
    await thinking.then(
      ({ move }) => move,
      ({ message }: Error) => message,
    ),
  ).toBe(outcome);
  await player.close();
});

test('an engine that dies of "uci" is greeted again, unless it had begun to answer', async () => {
  const player = await openPlayer(fakeEngine({ ...MODERN, uci: 'exit 9' }), {});
  expect(player).toBeInstanceOf(XboardPlayer);
  await player.close();
  await expect(openPlayer(fakeEngine({ ...MODERN, uci: 'echo id name Half; exit 9' }), {})).rejects.toThrow(
    /^Half left with status 9\.$/,
  );
});

test.for(['fairymax', 'phalanx'])(
  '%s is recognised, takes a position with Black to move, and mates',
  async (command, context) => {
    needs(context, command);
    const player = await openPlayer({ command }, {});
    const game = gameOf('h8g8 a1b1', '4r2k/8/8/8/8/8/PPP5/K7 b - -');
    await player.newGame(game, { depth: 3 });
    expect((await player.think(game, { depth: 3 })).move).toBe('e8e1');
    await player.close();
  },
);
