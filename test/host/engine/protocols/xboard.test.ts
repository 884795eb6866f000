/** The order and the form of XBoard's lines, against an engine whose every step the test decides. */
import { describe, expect, test } from 'vitest';
import { formatFen } from '../../../../src/machine/chess/fen.ts';
import { MATE } from '../../../../src/machine/protocol/jobs.ts';
import { ToolError } from '../../../../src/platform/errors.ts';
import { buildBook } from '../book/support.ts';
import { scripted } from './support.ts';

async function xboard(...lines: string[]) {
  const { engine, gui } = scripted();
  await gui.say('xboard', 'new', ...lines);
  const reply = (line: string, score?: number) => {
    engine.search.decide(line, score);
    return gui.say();
  };
  return { engine, gui, reply };
}

test('the features stand between done=0 and, once the device is built, done=1', async () => {
  const { engine, gui } = scripted();
  const finishBuild = engine.buildSlowly();
  const lines = await gui.say('xboard', 'protover 2', 'accepted done', 'ping 1');
  expect(lines.slice(0, 3)).toEqual(['', 'feature done=0', `feature myname="Scripted '1'"`]);
  const text = lines.join('\n');
  for (const feature of [
    'sigint=0',
    '"ClearHash -button"',
    '"MoveOverhead -spin 20 0 5000"',
    '"OwnBook -check 1"',
    '"MultiPV -spin 1 1 256"',
    '"BookFile -file "',
    '"Style -combo wild /// *calm"',
  ]) {
    expect(text).toContain(feature);
  }
  expect(text).not.toMatch(/done=1|"Hash -/);
  finishBuild();
  expect(await gui.say()).toEqual(['feature done=1', 'pong 1']);
});

test('memory, cores, option and hard set options', async () => {
  const { values } = (
    await xboard(
      'memory 2049',
      'cores 2',
      'option MoveOverhead=7',
      'option OwnBook=0',
      'option BookFile=a b=c',
      'hard',
    )
  ).engine;
  const names = ['Hash', 'Threads', 'OwnBook', 'BookFile', 'Ponder', 'Move Overhead'];
  expect(names.map((name) => values.text(name))).toEqual(['2048', '2', 'false', 'a b=c', 'true', '7']);
});

test.each([
  ['nps 1000', 'Error (unknown command): nps 1000'],
  ['undo', 'Error (command not legal now): undo'],
  ['level 40', 'Error (bad arguments): level 40'],
  ['variant atomic', 'Error (bad arguments): variant atomic'],
  ['cores 100000', 'Error (over the limit of 256): cores 100000'],
  ['memory 99999999', expect.stringMatching(/^Error \(over the limit of \d+\): memory 99999999$/)],
  ['e2e5', 'Illegal move: e2e5'],
  ['usermove @@@@', 'Illegal move: @@@@'],
  ['option MultiPV=0', expect.stringMatching(/^tellusererror The option MultiPV must be/)],
])('refuses %s', async (line, answer) => {
  const { engine, gui } = await xboard();
  expect([await gui.say(line, 'random', 'otim 5', '?'), engine.searches]).toEqual([[answer], []]);
});

describe('play', () => {
  test('replies to usermove and to a bare move, but not in force mode', async () => {
    const { engine, gui, reply } = await xboard('usermove e2e4');
    expect(await reply('e7e5')).toEqual(['move e7e5']);
    await gui.say('force', 'Nf3', 'b8c6');
    expect(engine.searches).toHaveLength(1);
    await gui.say('playother', 'f1b5');
    expect(engine.search.game.moves.join(' ')).toBe('e2e4 e7e5 g1f3 b8c6 f1b5');
  });

  test('pong follows the move, and does not hold up "?"', async () => {
    const { gui } = await xboard('go');
    expect(await gui.say('ping 7', 'go')).toEqual([]);
    expect(await gui.say('?', 'ping 8')).toEqual(['move a2a3', 'pong 7', 'pong 8']);
  });

  test.each(['force', 'new', 'result 0-1 {time}'])('%s calls the move off', async (command) => {
    const { engine, gui } = await xboard('go');
    expect([await gui.say('ping 1', command, 'ping 2'), engine.search.isStopped]).toEqual([
      ['pong 1', 'pong 2'],
      true,
    ]);
  });

  test("a script's next move waits for ours", async () => {
    const { engine, reply } = await xboard('e2e4', 'd2d4');
    await reply('e7e5');
    expect(engine.search.game.moves).toEqual(['e2e4', 'e7e5', 'd2d4']);
  });

  test('undo takes back a ply, and remove a move', async () => {
    const { engine } = await xboard('force', 'e4', 'e5', 'd4', 'd5', 'undo', 'remove', 'go');
    expect(engine.search.game.moves).toEqual(['e2e4']);
  });

  test.each([
    [['level 40 5 0', 'time 1234'], { clock: { remainingMs: 12_340, incrementMs: 0, movesToGo: 40 } }],
    [['level 0 0:30 0.5'], { clock: { remainingMs: 30_000, incrementMs: 500, movesToGo: undefined } }],
    [['level 2 25+5 0', 'e4', 'e5', 'd4'], { clock: { remainingMs: 1_500_000, movesToGo: 1 } }],
    [['level 2 1 0', 'e4', 'e5', 'd4', 'd5', 'time -3'], { clock: { remainingMs: 0, movesToGo: 2 } }],
    [['e4', 'e5', 'level 20 22 0'], { clock: { movesToGo: 20 } }],
    [['st 2', 'sd 6'], { moveTimeMs: 1950, depth: 6 }],
    [['st 2', 'sd 6', 'level 0 1 0'], { clock: { remainingMs: 60_000 }, depth: 6 }],
    [['sd 6', 'new'], { depth: undefined }],
  ])('the limits after %j', async (lines, limits) => {
    expect((await xboard('force', ...lines, 'go')).engine.search.limits).toMatchObject(limits);
  });

  test.each([
    [{}, '4 25 150 3000 e4'],
    [{ score: MATE - 3, bound: 'lower' }, '4 100002 150 3000 e4!'],
    [{ score: 2 - MATE, bound: 'upper' }, '4 -100001 150 3000 e4?'],
  ] as const)('thinking output for %j comes only after post', async (variation, line) => {
    const { engine, gui } = await xboard('go');
    engine.search.report(variation);
    expect(await gui.say('post')).toEqual([]);
    engine.search.report(variation);
    expect(await gui.say()).toEqual([line]);
  });

  test.each([
    [-300, ['offer draw']],
    [0, []],
  ])('at a score of %i, a draw offer gets %j', async (score, answer) => {
    const { gui, reply } = await xboard('go');
    await reply('e2e4', score);
    expect(await gui.say('draw')).toEqual(answer);
  });

  test('hint gives the expected move, or else searches', async () => {
    const { gui, reply } = await xboard('hint');
    expect(await reply('d2d4')).toEqual(['Hint: d2d4']);
    await gui.say('go');
    await reply('e2e4 c7c5');
    expect(await gui.say('hint')).toEqual(['Hint: c7c5']);
  });

  test('bk lists the book', async () => {
    const { gui } = await xboard(`option BookFile=${(await buildBook('e4\ne4\ne4\nNf3')).path}`);
    expect(await gui.until(/25/, 'bk')).toEqual([' e4 (e2e4) 75.0%', ' Nf3 (g1f3) 25.0%']);
    expect(await gui.say()).toEqual(['']);
  });

  test('a device that fails is reported, and no move is made up', async () => {
    const { engine, gui } = await xboard('go');
    engine.search.fail(new ToolError('The board has gone.'));
    expect(await gui.say()).toEqual(['tellusererror The board has gone.']);
    await expect(gui.ended).rejects.toThrow(ToolError);
  });
});

describe('pondering', () => {
  async function pondering() {
    const table = await xboard('hard', 'post', 'level 0 1 0', 'go');
    await table.reply('e2e4 e7e5');
    return { ...table, pondered: table.engine.search };
  }

  test('a hit goes on with the same search', async () => {
    const { engine, gui, reply, pondered } = await pondering();
    expect(pondered).toMatchObject({ game: { moves: ['e2e4', 'e7e5'] }, limits: { ponder: true } });
    pondered.report({ moves: ['g1f3'] });
    expect(await gui.say('ping 1', 'time 6000', 'e7e5')).toEqual(['4 25 150 3000 e5 Nf3', 'pong 1']);
    pondered.report({ moves: ['g1f3'] });
    expect(await reply('g1f3')).toEqual(['4 25 150 3000 Nf3', 'move g1f3']);
    expect([pondered.isHit, engine.search]).toEqual([true, pondered]);
  });

  test('a search that ends early waits for the move', async () => {
    const { gui, reply } = await pondering();
    expect(await reply('g1f3')).toEqual([]);
    expect(await gui.say('?', 'e7e5')).toEqual(['move g1f3']);
  });

  test.each([[['c7c5']], [['time 100', 'e7e5']], [['sd 2', 'e7e5']], [['easy', 'e7e5']]])(
    'after %j it starts afresh',
    async (lines) => {
      const { engine, gui, pondered } = await pondering();
      expect(await gui.say(...lines)).toEqual([]);
      expect(pondered).toMatchObject({ isStopped: true, isHit: false });
      expect([engine.search.game.moves, engine.search.limits.ponder]).toEqual([
        ['e2e4', lines.at(-1)],
        undefined,
      ]);
    },
  );

  test('playother finds a move to ponder on', async () => {
    const { engine, reply } = await xboard('hard', 'force', 'playother');
    await reply('d2d4');
    expect(engine.search).toMatchObject({ game: { moves: ['d2d4'] }, limits: { ponder: true } });
  });

  test('a mate that is only pondered is not claimed', async () => {
    const { reply } = await xboard('hard', 'force', 'f3', 'e5', 'go');
    expect(await reply('g2g4 d8h4', 2 - MATE)).toEqual(['move g2g4']);
  });
});

describe('analysis', () => {
  test('follows the board, answers "." and never moves', async () => {
    const { engine, gui, reply } = await xboard('sd 2', 'analyze', 'e2e4', 'undo', 'd2d4', 'new');
    expect(engine.searches.map(({ game }) => game.moves.join())).toEqual(['', 'e2e4', '', 'd2d4', '']);
    expect(engine.search.limits).toEqual({ analyse: true });
    engine.search.report({});
    expect(await reply('e2e4')).toEqual(['4 25 150 3000 e4']);
    expect(await gui.say('.', 'hint', 'exit', '.', 'e2e4')).toEqual([
      'stat01: 150 3000 4 0 20',
      'Hint: e2e4',
    ]);
    expect(engine.searches).toHaveLength(5);
  });

  test('exclude and include hold until the position changes', async () => {
    const { engine, gui } = await xboard('analyze', 'exclude all');
    expect(engine.search.isOver).toBe(true);
    await gui.say('include e2e4', 'include g1f3', 'include d2d4', 'exclude e2e4');
    expect(engine.search.limits.searchMoves).toEqual(['g1f3', 'd2d4']);
    await gui.say('e2e4');
    expect(engine.search.limits.searchMoves).toBeUndefined();
  });
});

describe('positions', () => {
  test('after an illegal one, nothing is played or searched until the next', async () => {
    const { engine, gui } = await xboard();
    expect(
      await gui.say('setboard 8/8/8/8/8/8/8/K7 w - - 0 1', 'e2e4', 'go', 'hint', 'analyze', 'exit'),
    ).toEqual([
      'tellusererror Illegal position: Black has no king',
      'Illegal move: e2e4',
      'Error (illegal position): go',
    ]);
    expect(engine.searches).toEqual([]);
    await gui.say('new', 'e2e4');
    expect(engine.searches).toHaveLength(1);
  });

  test('edit keeps the side to move, and infers castling', async () => {
    const { engine } = await xboard(
      'force',
      'a2a3',
      'edit',
      '#',
      'Ke1',
      'Rh1',
      'Pa4',
      'Qd1',
      'xd1',
      'c',
      'Ke8',
      '.',
      'go',
    );
    expect(formatFen(engine.search.game.start)).toBe('4k3/8/8/8/P7/8/8/4K2R b K - 0 1');
  });

  test.each([
    ['a repetition', 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'.split(' '), 'e2e4', ['offer draw', 'move e2e4']],
    ['fifty moves', ['setboard 7k/8/8/8/8/8/P7/K7 w - - 100 90'], 'a2a4', ['offer draw', 'move a2a4']],
    [
      'fifty moves, but a mate',
      ['setboard 7k/8/6K1/8/8/8/8/R7 w - - 100 90'],
      'a1a8',
      ['move a1a8', '1-0 {White mates}'],
    ],
  ])('on move after %s, it still moves', async (_, lines, move, answer) => {
    const { gui, reply } = await xboard('force', ...lines);
    expect(await gui.say('go')).toEqual([]);
    expect(await reply(move)).toEqual(answer);
  });

  test('a repetition is offered before our move and claimed after it', async () => {
    const { gui, reply } = await xboard('force');
    expect(await gui.say(...'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 go'.split(' '))).toEqual([]);
    expect(await reply('f6g8')).toEqual(['offer draw', 'move f6g8', '1/2-1/2 {Draw by repetition}']);
  });
});
