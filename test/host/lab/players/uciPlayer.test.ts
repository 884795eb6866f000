import { expect, test } from 'vitest';
import { parseCommand, splitWords } from '../../../../src/host/lab/players/commandLine.ts';
import { UciPlayer } from '../../../../src/host/lab/players/uciPlayer.ts';
import { InputError, ToolError } from '../../../../src/platform/errors.ts';
import { scratchFile } from '../../../app/cli/support.ts';
import { needs } from '../../../support/programs.ts';
import { fakeEngine, gameOf, UCI_GREETING } from '../support.ts';

test.each([
  [`"/a b/c" --x='1 2'  y`, ['/a b/c', '--x=1 2', 'y']],
  ['a\\ b "" "say \\"x\\""', ['a b', '', 'say "x"']],
  ['C:\\chess\\e.exe $HOME;ls', ['C:\\chess\\e.exe', '$HOME;ls']],
])('the command %s', (command, words) => {
  expect(splitWords(command)).toEqual(words);
});

test('a path with blanks needs no quotes, and a broken command is refused', () => {
  const path = scratchFile("bob's engine", '');
  expect(parseCommand(path)).toEqual([path]);
  expect(() => parseCommand('"a b')).toThrow('never closed');
  expect(() => parseCommand(' ')).toThrow('empty');
});

test('options, the position and the limits go out, and the last exact score comes back', async () => {
  const engine = fakeEngine({
    ...UCI_GREETING,
    'go*': `printf '%s\\n' 'info depth 3 score cp -20 nodes 50 pv e7e5' 'info depth 3 multipv 2 score cp -90' \\
      'info depth 4 score cp 70 lowerbound nodes 99' 'info string score cp 5' noise 'bestmove e7e5 ponder g1f3'`,
  });
  const options = ['skill level=3', 'Style=very wild', 'Book=0', 'Clear Hash'];
  const player = await UciPlayer.open({ command: engine.command, options });
  const clock = { remainingMs: 900, incrementMs: 100, movesToGo: 7 };
  const reply = await player.think(gameOf('e2e4'), {
    clock,
    otherClock: { ...clock, remainingMs: 0 },
    depth: 9,
  });
  await player.close();
  expect(player.name).toBe('Fake 1');
  expect(reply).toMatchObject({ move: 'e7e5', score: -20, mate: null, depth: 3, nodes: 99 });
  expect(engine.heard()).toEqual([
    'uci',
    'setoption name Skill Level value 3',
    'setoption name Style value Very Wild',
    'setoption name Book value false',
    'setoption name Clear Hash',
    'isready',
    'position startpos moves e2e4',
    'go wtime 1 btime 900 winc 100 binc 100 movestogo 7 depth 9',
    'quit',
  ]);
});

test.each([
  ['Skil=1', 'Fake 1 has no option "Skil". It has Skill Level, Style, Book, Clear Hash.'],
  ['Skill Level=21', 'takes a whole number from 0 to 20, not "21"'],
  ['Style=Mad', 'takes one of Solid, Very Wild'],
  ['Book=maybe', 'takes true or false'],
  ['Book', 'takes a value'],
])('the option %s is refused', async (option, message) => {
  const opening = UciPlayer.open({ ...fakeEngine(UCI_GREETING), options: [option] });
  await expect(opening).rejects.toThrow(message);
  await expect(opening).rejects.toBeInstanceOf(InputError);
});

test.each([
  ['echo bestmove e2e5', 'illegalMove', 'Fake 1 gave the illegal move "e2e5" in rnbqkbnr/'],
  ['echo bestmove 0000', 'illegalMove', 'gave no move'],
  ['echo out of memory >&2; exit 7', 'crash', 'left with status 7 after saying "out of memory"'],
])('an engine that does "%s" forfeits', async (action, kind, message) => {
  const player = await UciPlayer.open(fakeEngine({ ...UCI_GREETING, 'go*': action }));
  const thinking = player.think(gameOf(), { depth: 1 });
  await expect(thinking).rejects.toThrow(message);
  await expect(thinking).rejects.toMatchObject({ kind });
  await player.close();
});

test('an engine that hangs loses on time', async () => {
  const player = await UciPlayer.open(fakeEngine(UCI_GREETING));
  const clock = { remainingMs: 1, incrementMs: 0 };
  await expect(player.think(gameOf(), { clock })).rejects.toMatchObject({ kind: 'time' });
  await player.close();
});

test('a program that is missing, silent or babbling is a tool that failed', async () => {
  await expect(UciPlayer.open({ command: '/no/such/engine' })).rejects.toBeInstanceOf(ToolError);
  for (const command of ['cat', 'yes'])
    await expect(UciPlayer.open({ command, patienceMs: 30 })).rejects.toThrow('did not answer "uci"');
});

test('Stockfish, by its bare name, finds a mate and has no move after it', async (context) => {
  needs(context, 'stockfish');
  const player = await UciPlayer.open({ command: 'stockfish' });
  const fen = '6rk/6pp/8/6N1/8/8/8/K7 w - -';
  expect(await player.think(gameOf('', fen), { depth: 3 })).toMatchObject({
    move: 'g5f7',
    mate: 1,
    score: null,
  });
  expect(await player.think(gameOf('g5f7', fen), { depth: 3 })).toMatchObject({ move: null, mate: 0 });
  await player.close();
});
