/** The faults that chess programs have shipped, tried on the real engine. */
import { setImmediate } from 'node:timers/promises';
import { afterAll, describe, expect, test } from 'vitest';
import { openEngine } from '../../../../src/host/cluster/openEngine.ts';
import { START_POSITION } from '../../../../src/machine/chess/fen.ts';
import { findUciMove } from '../../../../src/machine/chess/rules.ts';
import { helloOf } from '../../../../src/machine/design/design.ts';
import { ReferenceEngine } from '../../../../src/machine/reference/engine.ts';
import { ToolError } from '../../../../src/platform/errors.ts';
import { cassius } from '../../../app/cli/support.ts';
import { buildBook } from '../book/support.ts';
import { brutus, engineOver } from '../engines.ts';
import { talkTo } from './support.ts';

const engine = openEngine({ design: 'brutus', device: 'model' });
afterAll(() => engine.close());

const FIFTY = '8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113';
const MATED = '7k/6Q1/6K1/8/8/8/8/8 b - -';
const STALEMATED = '7k/5Q2/6K1/8/8/8/8/8 b - -';

const uci = (...lines: string[]) => talkTo(engine).until(/^bestmove/, 'ucinewgame', 'isready', ...lines);
const bestMoveOf = (lines: string[]) => lines.at(-1)!.split(' ')[1];

/** All that is said up to the end of the engine's turn. */
async function xboard(...lines: string[]) {
  const said = await talkTo(engine).until(/^pong/, 'xboard', 'new', 'sd 3', 'force', ...lines, 'ping 1');
  return said.slice(1, -1);
}

describe('input as people really give it', () => {
  test('mate outranks the fifty-move rule', async () => {
    expect((await uci(`position fen ${FIFTY}`, 'go depth 4')).slice(-2)).toEqual([
      expect.stringContaining('score mate 1 '),
      'bestmove g3h3',
    ]);
    expect(await xboard(`setboard ${FIFTY}`, 'go')).toEqual(['move g3h3', '1-0 {White mates}']);
  });

  describe('a repetition whose first position had an en-passant square', () => {
    // After d7d5 the pawn on e5 could take, unless the rook pins it.
    const [pinned, free] = ['4r1k1/q2p4/8/4P3/8/8/8/4K2N b - -', '3r2k1/q2p4/8/4P3/8/8/8/4K2N b - -'];
    const moves = 'd7d5 h1g3 g8h8 g3h1 h8g8 h1g3 g8h8 g3h1 h8g8'.split(' ');

    test('that no legal move could use counts as the same position', async () => {
      expect(await xboard(`setboard ${pinned}`, ...moves, 'go')).toEqual([
        'offer draw',
        'move h1g3',
        '1/2-1/2 {Draw by repetition}',
      ]);
      const lines = await uci(
        `position fen ${pinned} moves ${moves.slice(0, -1).join(' ')}`,
        'go depth 2 searchmoves h8g8',
      );
      expect(lines.at(-2)).toContain('score cp 0 ');
    });

    test('that could be used does not', async () => {
      expect((await xboard(`setboard ${free}`, ...moves, 'go')).join()).toMatch(/move [a-h]/);
    });
  });

  test('isready during a search gets readyok, and the search goes on', async () => {
    const gui = talkTo(engine);
    await gui.until(/^info depth 1/, 'position startpos', 'go infinite');
    expect((await gui.until(/^readyok/, 'isready')).join()).not.toContain('bestmove');
    expect(findUciMove(START_POSITION, bestMoveOf(await gui.until(/^bestmove/, 'stop')))).not.toBeNull();
  });

  test('stop with no search running, and unknown words, are ignored', async () => {
    const gui = talkTo(engine);
    await gui.until(/^uciok/, 'uci');
    expect(await gui.until(/^readyok/, 'stop', 'ponderhit', 'joho', 'xyzzy isready')).toEqual(['readyok']);
    expect((await gui.until(/^bestmove/, 'go joho depth 3')).at(-2)).toMatch(/^info depth 3 /);
  });

  test('go wtime 32 btime 32 movestogo 1 gets a legal move', async () => {
    const move = bestMoveOf(await uci('position startpos', 'go wtime 32 btime 32 movestogo 1'));
    expect(findUciMove(START_POSITION, move)).not.toBeNull();
  });

  test.each([
    ['mated', MATED, 'mate 0'],
    ['stalemated', STALEMATED, 'cp 0'],
  ])('go when %s gets bestmove 0000', async (_, fen, score) => {
    expect(await uci(`position fen ${fen}`, 'go depth 5')).toEqual([
      'readyok',
      `info depth 0 score ${score}`,
      'bestmove 0000',
    ]);
  });

  test('a promotion letter in capitals is accepted, and written in lower case', async () => {
    const position = 'position fen 8/P6k/8/8/8/8/6p1/K7 w - - moves a7a8R';
    expect(bestMoveOf(await uci(position, 'go depth 2 searchmoves g2g1N'))).toBe('g2g1n');
  });

  test.each([
    [MATED, '1-0 {White mates}'],
    [STALEMATED, '1/2-1/2 {Stalemate}'],
    ['7k/8/8/8/8/8/8/KN6 b - -', '1/2-1/2 {Draw by insufficient material}'],
    ['7k/8/8/8/8/8/8/K5R1 b - - 100 90', 'offer draw', 'move h8h7', '1/2-1/2 {Draw by the fifty-move rule}'],
  ])('XBoard result claims are for what holds on the real board: %s', async (fen, ...claim) => {
    expect(await xboard(`setboard ${fen}`, 'go')).toEqual(claim);
  });
});

describe("Milady's bugs", () => {
  test.each(['f7f8n', 'f7f8N'])("the opponent's promotion misread: %s", async (promotion) => {
    // Only a knight gives check.
    const fen = '8/5P1k/7p/7K/8/8/8/q7 w - -';
    expect(bestMoveOf(await uci(`position fen ${fen} moves ${promotion}`, 'go depth 1'))).toMatch(/^h7/);
    expect(await xboard(`setboard ${fen}`, promotion, 'a1a2', 'h7g8', 'f8e6')).toEqual([
      'Illegal move: a1a2',
    ]);
  });

  test('en passant missing from the book', async () => {
    const { path } = await buildBook('e4 a6 e5 d5 exd6\ne4 d5 e5 a6 h3');
    const withBook = (moves: string) =>
      uci(
        `setoption name BookFile value ${path}`,
        `position startpos moves ${moves}`,
        'go depth 1',
        'setoption name BookFile',
      );
    expect((await withBook('e2e4 a7a6 e4e5 d7d5')).slice(1)).toEqual([
      'info string book move',
      'bestmove e5d6',
    ]);
    expect(bestMoveOf(await withBook('e2e4 d7d5 e4e5 a7a6'))).toBe('h2h3');
  });

  test.each([
    ['a mate that is only foreseen', '7k/8/8/8/8/8/R7/1R2K3 w - -'],
    ['being about to be mated', '7k/R7/8/8/8/8/8/1R2K3 b - -'],
    ['two knights, which can mate', '7k/8/8/8/8/8/8/KNN5 w - -'],
    ['98 plies with no capture', '7k/8/8/8/8/8/8/KR6 b - - 98 90'],
  ])('result claims that broke the protocol: none for %s', async (_, fen) => {
    expect(await xboard(`setboard ${fen}`, 'go')).toEqual([expect.stringMatching(/^move \w{4}$/)]);
  });
});

describe('a device that fails in mid-game', () => {
  /** The real host search over a board that works until it is unplugged. */
  function atBoard() {
    const reference = new ReferenceEngine(brutus);
    let isPluggedIn = true;
    const run = async (job) =>
      isPluggedIn ? reference.run(job) : Promise.reject(new ToolError('The board has gone.'));
    const board = { name: 'board', hello: helloOf(brutus), capacity: 1, run, close: async () => {} };
    const gui = talkTo(engineOver(() => board, brutus, { CoreDepth: 1 }));
    return { gui, unplug: () => (isPluggedIn = false) };
  }

  test.each([
    {
      protocol: 'UCI',
      opening: ['uci', 'position startpos', 'go depth 2'],
      move: /^bestmove \w{4}/,
      next: ['position startpos moves a2a3 a7a6', 'go depth 2'],
      report: 'info string error: The board has gone.',
    },
    {
      protocol: 'XBoard',
      opening: ['xboard', 'new', 'sd 2', 'go'],
      move: /^move \w{4}/,
      next: ['usermove a7a6'],
      report: 'tellusererror The board has gone.',
    },
  ])('is reported through $protocol, and model does not play on', async ({ opening, move, next, report }) => {
    const { gui, unplug } = atBoard();
    await gui.until(move, ...opening);
    unplug();
    gui.send(...next);
    await expect(gui.ended).rejects.toThrow('The board has gone.');
    expect(await gui.say()).toEqual([report]);
  });
});

describe('go', () => {
  const numberAfter = (word: string, line: string) => Number(line.split(` ${word} `)[1].split(' ')[0]);

  test('nodes ends the search within one job of its limit', async () => {
    const nodes = numberAfter('nodes', (await uci('position startpos', 'go nodes 5000')).at(-2)!);
    expect(nodes).toBeGreaterThanOrEqual(5000);
    expect(nodes).toBeLessThan(6000);
  });

  test('movetime is used to the end', async () => {
    const lines = await uci('position startpos', 'go movetime 60');
    expect(numberAfter('time', lines.at(-2)!)).toBeGreaterThan(50);
  });

  test('mate finds one that rests on zugzwang, with its whole line', async () => {
    const lines = await uci('position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -', 'go mate 2');
    expect(lines.at(-2)).toMatch(/ score mate 2 .* pv a1a6 \w{4} \w{4}$/);
  });

  test('stop is heard where the fifty-move rule ends every line before it reaches the device', async () => {
    const gui = talkTo(engine);
    await gui.until(/^info depth 30 /, 'position fen 7k/8/8/8/8/8/8/KR6 w - - 96 90', 'go infinite');
    await setImmediate();
    const lines = await gui.until(/^bestmove/, 'stop');
    expect(numberAfter('depth', lines.at(-2)!)).toBeLessThan(60);
  });

  test('ponder ignores an empty clock until ponderhit', async () => {
    const gui = talkTo(engine);
    const pondering = ['position startpos moves e2e4', 'go ponder wtime 1 btime 1'];
    expect((await gui.until(/^info depth 5 /, ...pondering)).join()).not.toContain('bestmove');
    expect((await gui.until(/^bestmove/, 'ponderhit')).at(-1)).toMatch(/^bestmove \w[78]\w\d/);
  });
});

test('XBoard analysis follows setboard, a move and undo', async () => {
  const gui = talkTo(engine);
  const mate = /^\d+ 100001 \d+ \d+ Ra8#$/;
  await gui.until(mate, 'xboard', 'analyze', 'setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -');
  await gui.until(/^pong/, 'usermove e1e2', 'ping 1');
  await gui.until(/^2 -\d+ /);
  const lines = await gui.until(mate, 'undo');
  expect(lines.filter((line) => !/^\d/.test(line))).toEqual([]);
});

test('MultiPV ranks different moves', async () => {
  const lines = await uci(
    'setoption name MultiPV value 3',
    'position startpos',
    'go depth 3',
    'setoption name MultiPV value 1',
  );
  const last = (rank: number) => lines.findLast((line) => line.includes(`depth 3 multipv ${rank} `))!;
  expect(new Set([1, 2, 3].map((rank) => last(rank).split(' pv ')[1].slice(0, 4))).size).toBe(3);
});

describe('cassius engine', () => {
  test.each([
    ['uci\nposition startpos\ngo depth 4\n', /uciok\n[^]*info depth 4 .*\nbestmove \w{4}/],
    ['xboard\nprotover 2\nsd 2\ne2e4', /feature done=1\nmove \w{4}\n$/],
    [
      'depth 1\ne4\nfen 4k3/8/8/8/8/8/8/RN2K3 w Q -\nperft 1',
      /Cassius plays 1\.\.\. [^]*15 leaves at depth 1/,
    ],
  ])('finishes the piped script %j', async (input, output) => {
    expect(await cassius(['engine'], { input })).toEqual({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(output),
    });
  });

  test.each([
    [['--option', 'Hsh=1'], 2, 'There is no option "Hsh"'],
    [['--protocol', 'cecp'], 2, 'uci, xboard, console'],
    [['--json'], 2, 'no --json'],
    [['--option', 'BookFile=absent.bin'], 0, 'Cannot read the book absent.bin'],
  ])('%j gets status %i', async (flags, status, cause) => {
    const result = await cassius(['engine', ...flags], { input: 'isready\n' });
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(cause) });
  });

  test('a missing board is reported to the GUI and on standard error, and model does not stand in', async () => {
    const port = `${(await buildBook('e4')).path}.absent`;
    const { status, stdout, stderr } = await cassius(['engine', '--device', `serial:${port}`], {
      input: 'go depth 1\n',
    });
    expect([status, stdout]).toEqual([3, expect.stringMatching(/^info string error: .*absent.*\n$/)]);
    expect(stderr).toContain(port);
  });
});
