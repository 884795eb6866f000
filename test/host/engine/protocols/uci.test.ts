/** The order and the form of UCI's lines, against an engine whose every step the test decides. */
import { describe, expect, test, vi } from 'vitest';
import { Scoresheet } from '../../../../src/host/engine/protocols/scoresheet.ts';
import { formatFen, START_FEN } from '../../../../src/machine/chess/fen.ts';
import { MATE } from '../../../../src/machine/protocol/jobs.ts';
import { InputError, ToolError } from '../../../../src/platform/errors.ts';
import { scripted } from './support.ts';

const uci = () => scripted({ protocol: 'uci' });

test('uci lists every kind of option, with the values that flags gave', async () => {
  const lines = await scripted({ options: [['hash', '64']] }).gui.until(/^uciok/, '\ufeff\r', ' uci\r');
  expect([lines[0], lines.at(-1)]).toEqual(['id name Scripted "1"', 'uciok']);
  expect(lines).toEqual(
    expect.arrayContaining([
      'option name Hash type spin default 64 min 1 max 2048',
      'option name Clear Hash type button',
      'option name Ponder type check default false',
      'option name BookFile type string default <empty>',
      'option name Style type combo default calm var wild var calm',
    ]),
  );
});

test('setoption takes blanks in names and values, and reports a mistake', async () => {
  const { engine, gui } = uci();
  await gui.say(
    'setoption name move \t overhead value 70',
    'setoption name BookFile value /my  go/value 1.bin',
  );
  expect([engine.values.number('Move Overhead'), engine.values.text('BookFile')]).toEqual([
    70,
    '/my  go/value 1.bin',
  ]);
  expect(await gui.say('setoption name BookFile value <empty>', 'setoption name Clear Hash')).toEqual([]);
  expect(engine.values.text('BookFile')).toBe('');
  expect(await gui.say('setoption name Hash value x', 'setoption Hash', 'isready')).toEqual([
    expect.stringMatching(/^info string error: The option Hash must be/),
    'info string error: Write setoption name NAME value VALUE.',
    'readyok',
  ]);
  expect(gui.warnings).toHaveLength(2);
});

test.each([
  ['depth 7 nodes 5000000000 mate 2', { depth: 7, nodes: 5e9, mateIn: 2 }],
  ['movetime 250 cycles 9', { moveTimeMs: 250, cycles: 9 }],
  [
    'wtime 1 btime 900 winc 2 binc 30 movestogo 4',
    { clock: { remainingMs: 900, incrementMs: 30, movesToGo: 4 } },
  ],
  ['wtime 5 btime -20 movestogo 0', { clock: { remainingMs: 0, incrementMs: 0, movesToGo: undefined } }],
  ['searchmoves E7E5 c7c5 depth 0', { searchMoves: ['e7e5', 'c7c5'], depth: 1 }],
  ['infinite btime 5', { analyse: true, clock: undefined }],
  ['ponder joho movetime 9', { ponder: true, moveTimeMs: 9 }],
])('go %s', async (words, limits) => {
  const { engine, gui } = uci();
  await gui.say('position startpos moves e2e4', `go ${words}`);
  expect(engine.search.limits).toMatchObject(limits);
});

test.each([
  [{}, 'multipv 1 score cp 25'],
  [{ rank: 2, bound: 'upper', score: -3 }, 'multipv 2 score cp -3 upperbound'],
  [{ bound: 'lower', score: MATE - 3 }, 'multipv 1 score mate 2 lowerbound'],
  [{ score: 4 - MATE }, 'multipv 1 score mate -2'],
] as const)('info for %j', async (variation, text) => {
  const { engine, gui } = uci();
  await gui.say('go depth 9');
  engine.search.report(variation);
  expect(await gui.say()).toEqual([`info depth 4 ${text} nodes 3000 nps 2000 time 1500 hashfull 7 pv e2e4`]);
});

describe('bestmove', () => {
  test.each([
    ['go infinite', 'stop'],
    ['go ponder movetime 5', 'stop'],
    ['go ponder movetime 5', 'ponderhit'],
  ])('after %s is held back until %s, and comes once', async (go, release) => {
    const { engine, gui } = uci();
    await gui.say(go);
    engine.search.decide('e2e4 e7e5');
    expect(await gui.say('isready')).toEqual(['readyok']);
    expect(await gui.say(release, 'stop')).toEqual([
      expect.stringMatching(/^info/),
      'bestmove e2e4 ponder e7e5',
    ]);
  });

  test('follows ponderhit only when the search ends', async () => {
    const { engine, gui } = uci();
    await gui.say('go ponder wtime 900');
    expect(await gui.say('ponderhit')).toEqual([]);
    expect(engine.search).toMatchObject({ isHit: true, isStopped: false });
    engine.search.decide('d2d4');
    expect((await gui.say()).at(-1)).toBe('bestmove d2d4');
  });
});

describe('order', () => {
  test('isready waits for the device, and what follows waits for isready', async () => {
    const { engine, gui } = uci();
    const finishBuild = engine.buildSlowly();
    expect(await gui.say('isready', 'register later')).toEqual([]);
    finishBuild();
    expect(await gui.say()).toEqual(['readyok', 'registration checking', 'registration ok']);
  });

  test('each search of a script gets its own position and options', async () => {
    const { engine, gui } = uci();
    const later = [
      'ucinewgame',
      'setoption name MultiPV value 3',
      'position startpos moves d2d4',
      'go depth 2',
    ];
    await gui.say('position startpos moves e2e4', 'go depth 1', ...later, 'position startpos');
    expect([engine.searches.length, engine.games, engine.values.number('MultiPV')]).toEqual([1, 0, 1]);
    engine.search.decide('e7e5');
    await gui.say();
    expect(engine.searches.map(({ game }) => game.moves)).toEqual([['e2e4'], ['d2d4']]);
    expect([engine.games, engine.values.number('MultiPV')]).toEqual([1, 3]);
  });

  test('a stop is not kept for the next go, and a go ends an endless search', async () => {
    const { engine, gui } = uci();
    await gui.say('go infinite', 'stop', 'go infinite', 'go depth 3');
    expect(engine.searches.map(({ isStopped }) => isStopped)).toEqual([true, true, false]);
  });

  test.each([
    ['go depth 9', false],
    ['go infinite', true],
    ['go ponder wtime 5', true],
    ['go', true],
  ])('at the end of the input, %s is stopped: %s', async (go, isStopped) => {
    const { engine, gui } = uci();
    await gui.say(go);
    const answer = gui.until(/^bestmove/);
    gui.endInput();
    await vi.waitFor(() => expect(engine.search.isStopped).toBe(isStopped));
    await new Promise(setImmediate);
    engine.search.decide('e2e4');
    expect((await answer).at(-1)).toBe(isStopped ? 'bestmove a2a3' : 'bestmove e2e4');
    expect(await gui.ended).toBe('finished');
  });

  test('quit stops a search at once, and nothing after it is read', async () => {
    const { gui } = uci();
    expect((await gui.say('go depth 50', 'quit', 'isready')).at(-1)).toBe('bestmove a2a3');
    expect(await gui.ended).toBe('finished');
  });

  test('quit does not wait long for a build', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { engine, gui } = uci();
    engine.buildSlowly();
    await gui.say('isready', 'quit');
    vi.runAllTimers().useRealTimers();
    expect(await gui.ended).toBe('abandoned');
  });
});

describe('position', () => {
  test.each([
    ['fen 8/8/8/8/8/8/8/K7 w - -', 'Black has no king'],
    ['startpos moves e2e4 e2e4', '"e2e4" is not a legal move for black'],
    ['fen 7k/P7/8/8/8/8/8/K7 w - - moves a7a8', 'ambiguous'],
    ['startpos e2e4', '"moves" is missing'],
    ['', 'needs "startpos" or "fen"'],
  ])('"%s" is refused, and no other is searched in its place', async (text, cause) => {
    const { engine, gui } = uci();
    const lines = await gui.say('position startpos moves e2e4', `position ${text}`, 'go depth 1');
    expect(lines[0]).toMatch(/^info string error/);
    expect(lines[0]).toContain(cause);
    expect([lines.at(-1), engine.searches]).toEqual(['bestmove 0000', []]);
    await gui.say('position startpos moves d2d4', 'go depth 1');
    expect(engine.search.game.moves).toEqual(['d2d4']);
  });

  test('plays only the moves that are new', async () => {
    const { engine, gui } = uci();
    const game = 'g1f3 g8f6 f3g1 f6g8 '.repeat(100);
    await gui.say(`position startpos moves ${game}`);
    const play = vi.spyOn(Scoresheet.prototype, 'play');
    await gui.say(
      `position fen ${START_FEN} moves ${game} e2e4 e7e5`,
      `position startpos moves ${game} e2e4 c7c5`,
    );
    await gui.say(`position startpos moves ${game} e2e4`, 'go');
    expect(play.mock.calls.flat()).toEqual(['e2e4', 'e7e5', 'c7c5']);
    expect(engine.search.game.moves).toHaveLength(401);
    play.mockRestore();
  });

  test('warns of a castling right that it drops', async () => {
    const { engine, gui } = uci();
    expect(await gui.say('position fen 4k3/8/8/8/8/8/8/4KR2 w K -', 'go')).toEqual([
      expect.stringContaining('dropped'),
    ]);
    expect(formatFen(engine.search.game.start)).toBe('4k3/8/8/8/8/8/8/4KR2 w - - 0 1');
  });
});

test('debug echoes commands, even after an unknown word', async () => {
  expect(await uci().gui.say('joho debug on', 'constructor', 'debug off', 'stop')).toEqual([
    'info string ignored: constructor',
    'info string received: debug off',
  ]);
});

test('a device that fails is reported, and no move is made up', async () => {
  const { engine, gui } = uci();
  await gui.say('go depth 9');
  engine.search.fail(new ToolError('The board has gone.\nCheck the cable.'));
  expect(await gui.say('isready')).toEqual(
    expect.arrayContaining(['info string error: The board has gone. Check the cable.']),
  );
  await expect(gui.ended).rejects.toThrow(ToolError);
  expect(await gui.say('go depth 1')).toEqual([]);
});

test('a search that is refused still gets its bestmove, and the engine goes on', async () => {
  const { engine, gui } = uci();
  await gui.say('go cycles 9');
  engine.search.fail(new InputError('No cycles.'));
  expect(await gui.say()).toEqual(['info string error: No cycles.', 'bestmove 0000']);
  expect(await gui.say('isready')).toEqual(['readyok']);
});
