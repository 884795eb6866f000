import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFile } from '../../../app/cli/support.ts';
import { scripted } from './support.ts';

const atConsole = (isInteractive = false) => scripted({ protocol: 'console', isInteractive });

test('a terminal gets the board at once, and gives way to uci', async () => {
  const { gui } = scripted({ isInteractive: true });
  expect(await gui.say()).toContain(' 8 | r  n  b  q  k  b  n  r |');
  expect((await gui.say('uci')).at(-1)).toBe('uciok');
});

test('a move gets a reply, and the board shows it from either side', async () => {
  const { engine, gui } = atConsole();
  await gui.say('e4');
  engine.search.decide('g8f6', -31);
  const lines = await gui.say();
  expect(lines[0]).toBe('Cassius plays 1... Nf6 (-0.31, depth 4, 3,000 nodes).');
  expect(lines).toEqual(expect.arrayContaining([' 6 | .  .  .  .  . [n] .  . |', 'White to move.']));
  const flipped = await gui.say('flip');
  expect([flipped[2], flipped[11]]).toEqual([' 1 | R  N  B  K  Q  B  N  R |', '     h  g  f  e  d  c  b  a']);
  expect((await gui.say('undo', 'fen')).at(-1)).toMatch(/^rnbqkbnr\/pppppppp\/8\/8\/8\/8\/.* w /);
});

test.each([
  ['e5', '"e5" is not a legal move for white.'],
  ['helo', '"helo" is neither a move nor a command. Type help.'],
  ['undo', 'There is no move to take back.'],
  ['level 9', 'level takes a whole number from 1 to 8.'],
  ['time soon', 'time takes seconds, from 0.001 to 86400.'],
  ['fen 8/8/8/8/8/8/8/K7 w - -', 'Black has no king.'],
  ['save', 'save takes the name of a file.'],
  ['book', 'There is no book: set the option BookFile.'],
  ['draw', 'Cassius plays on.'],
])('%s is answered, and the game goes on', async (line, answer) => {
  expect(await atConsole().gui.say(line, 'moves')).toEqual([
    answer,
    expect.stringMatching(/^Na3 Nc3 .* h4$/),
  ]);
});

test.each([
  ['level 2', { depth: 2 }],
  ['LEVEL 7', { moveTimeMs: 5000 }],
  ['time 0.5', { moveTimeMs: 500 }],
  ['depth 9', { depth: 9 }],
])('%s sets the limits', async (line, limits) => {
  const { engine, gui } = atConsole();
  await gui.say(line, 'go');
  expect(engine.search.limits).toEqual(limits);
  await gui.say('stop');
});

test.each([
  ['nf3', 'g1f3'],
  ['NF3', 'g1f3'],
  ['H3', 'h2h3'],
  ['bd3', 'f1d3'],
  ['bxc4', 'b3c4'],
  ['Bxc4', 'f1c4'],
])('%s is the move %s', async (text, move) => {
  const { engine, gui } = atConsole(true);
  await gui.say('fen 4k3/8/8/8/2p5/1P6/7P/4KBN1 w - -', text);
  expect(engine.search.game.moves).toEqual([move]);
});

test("a person's empty line ends an analysis, with no complaint", async () => {
  const { engine, gui } = atConsole(true);
  await gui.say('analyze');
  expect([await gui.say(''), engine.search.isStopped]).toEqual([[], true]);
});

test('save reads ~ as the home folder', async () => {
  const path = scratchFile('home.pgn', '');
  vi.stubEnv('HOME', dirname(path));
  await atConsole().gui.say('force', 'e4', 'save ~/home.pgn');
  vi.unstubAllEnvs();
  expect(readFileSync(path, 'utf8')).toContain('1. e4 *');
});

test('stop makes it move, while other commands wait', async () => {
  const { gui } = atConsole();
  expect(await gui.say('go', 'fen')).toEqual([]);
  expect((await gui.say('stop')).at(-1)).toMatch(/P7\/1PPPPPPP/);
});

test("a person's quit stops the search, and a script's waits for it", async () => {
  for (const isInteractive of [true, false]) {
    const { engine, gui } = atConsole(isInteractive);
    await gui.say('go');
    await gui.say('quit');
    expect(engine.search.isStopped).toBe(isInteractive);
    engine.search.stop();
    await gui.ended;
  }
});

test('hint and analyze leave the board alone', async () => {
  const { engine, gui } = atConsole();
  await gui.say('hint', 'analyze');
  engine.search.decide('g1f3');
  expect((await gui.say())[0]).toBe('Hint: Nf3 (g1f3)');
  engine.search.report({ moves: ['e2e4', 'e7e5', 'g1f3'] });
  expect(await gui.say('fen')).toEqual([
    '  4       +0.25    1.5 s  1. e4 e5 2. Nf3',
    expect.stringMatching(/ w KQkq - 0 1$/),
  ]);
  expect(engine.search.isStopped).toBe(true);
});

test('set changes what options shows', async () => {
  expect((await atConsole().gui.say('set move overhead = 5', 'options')).join('\n')).toContain(
    'Move Overhead=5 ',
  );
});

test('games that end by mate, resignation and agreement are added to a file', async () => {
  const { engine, gui } = atConsole();
  const path = scratchFile('games.pgn', '1. d4 *');
  const lines = await gui.say('force', '1. f3', 'E7E5', 'g2-g4', 'Qh4', 'a3');
  expect(lines.slice(-2)).toEqual(['Black mates: 0-1.', 'The game is over (Black mates). Type new or undo.']);
  await gui.say(`save "${path}"`, 'new', 'resign', `save ${path}`, 'new', 'go');
  engine.search.decide('e2e4', -500);
  await gui.say('draw', `save ${path}`);
  const pgn = readFileSync(path, 'utf8');
  expect(pgn.match(/^[^[\n].*/gm)).toEqual([
    '1. d4 *',
    '1. f3 e5 2. g4 Qh4# {Black mates} 0-1',
    '{White resigns} 0-1',
    '1. e4 {Draw agreed} 1/2-1/2',
  ]);
  expect(pgn).toContain('[White "Scripted \\"1\\""]');
});
