import { describe, expect, test } from 'vitest';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { readLines } from '../../../src/machine/chess/lines.ts';
import { MAX_GAME_PLIES, MAX_VARIATION_DEPTH, readGames } from '../../../src/machine/chess/pgn.ts';
import { fensOf, recordsOf, refusal } from './support.ts';

const MOVES = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O';
const END = 'r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4';
const shuffle = (plies: number) => 'Nf3 Nf6 Ng1 Ng8\n'.repeat(plies / 4);

describe('the main line', () => {
  test.each([
    ['tags', `[Event "A \\"B\\" [C]"]\n[White "Say "D""] [Result "1-0"]\n\n${MOVES} 1-0`],
    ['no tags and no result', MOVES],
    ['no move numbers', 'e4 e5 Nf3 Nc6 Bc4 Bc5 O-O *'],
    ['tight numbers and 0-0', '1.e4 1...e5 2.Nf3 2. ... Nc6 3.Bc4 3…Bc5 4.0-0 ½-½'],
    ['comments', `{first\n\n[%clk 1:00] ( ; }${MOVES.replace('e5', 'e5{1-0} ; d4 {\n% d4\n')} * {last}`],
    ['nested variations', MOVES.replace('e5', 'e5 (1... c5 (1... e6 {)} 2. d4) 2. -- 0-1)(1... d5)')],
    ['NAGs and glyphs', '1. e4! $1 e5?!$14 2. Nf3 += Nc6 N 3. Bc4 ± Bc5 +/- 4. O-O !? 0-1'],
    ['long notation', '1. e2-e4 e7e5 2. Ng1-f3 b8c6 3. Bf1-c4 Bf8-c5 4. e1g1'],
    ['double spacing', `[Event "?"]\r\r\n[Site "?"]\r\r\n\r\r\n${MOVES} *`],
  ])('is read with %s', async (_, text) => {
    const fens = await fensOf(text);
    expect([fens.length, fens[0], fens[7]]).toEqual([8, START_FEN, END]);
  });

  test('starts from a FEN tag, and takes e8Q', async () => {
    const fens = await fensOf('[SetUp "1"]\n[FEN "k7/4P3/8/8/8/8/8/K7 b - - 0 9"]\n9... Kb7 10. e8Q *');
    expect(fens.at(-1)).toBe('4Q3/1k6/8/8/8/8/8/K7 b - - 0 10');
  });

  test('may be as long as the longest game', async () => {
    expect(await recordsOf(`${shuffle(17_696).replaceAll('\n', ' ')} e4`)).toHaveLength(17_698);
  });
});

describe('games', () => {
  test.each([
    ['results', '1. e4 1-0 1. d4 0-1', 4],
    ['tags alone', '[Event "a"]\n1. e4\n[Event "b"]\n1. d4', 4],
    ['move numbers alone', '1. e4 e5\n\n1. d4 d5', 6],
    ['results and no moves', '[Event "a"]\n\n*\n[Event "b"]\n\n1-0', 2],
    ['tags and no moves', '[Event "a"]\n\n[Event "b"]\n', 2],
  ])('are parted by %s', async (_, text, positions) => {
    const fens = await fensOf(text);
    expect([fens.length, fens[positions / 2]]).toEqual([positions, START_FEN]);
  });

  test('name each position by game, move and line', async () => {
    const records = await recordsOf('1. d4 *\n\n[Event "?"]\n1. e4\nc5 *');
    expect(records.slice(2).map(({ id, line }) => `${line}: ${id}`)).toEqual([
      '3: game 2, start',
      '4: game 2, after 1.e4',
      '5: game 2, after 1...c5',
    ]);
  });

  test('keep their tags and result', async () => {
    const text = '[White "Réti, \\"R\\""]\n1. Nf3 1/2-1/2 1. e4 0-1 1. d4 1-0 1. c4';
    const games = [];
    for await (const game of readGames(readLines([Buffer.from(text, 'latin1')]))) games.push(game);
    expect(games[0].tags).toEqual(new Map([['White', 'Réti, "R"']]));
    expect(games.map(({ result }) => result)).toEqual(['1/2-1/2', '0-1', '1-0', '*']);
  });
});

test.each([
  ['1. e4 e5\n2. Ke3 *', 2, '"Ke3" is not a legal move for white'],
  ['1. e4 e5\n2. Sf3 *', 2, '"Sf3" is not a move'],
  ['1. e4 } e5', 1, '"}" is not a move'],
  ['1. e4 -- 2. d4', 1, 'null move'],
  ['1. e4\n{lost e5 *\n\n[Event "b"]\n1. d4 {fine} *', 2, '"{" is never closed'],
  ['1. e4\n{lost', 2, '"{" is never closed'],
  ['1. e4\n(1. d4 *\n[Site "b"]', 2, '"(" is never closed'],
  ['1. e4 ) e5', 1, 'closes no variation'],
  ['[Event "a"]\n[White Morphy]', 2, 'is not a tag'],
  ['[Event "a"]\n[FEN "8/8/8/8/8/8/8/K7 w - -"]', 2, 'Black has no king'],
  ['[Variant "Chess960"]', 1, 'the variant "Chess960" is not supported'],
])('%j is refused at line %i: %s', async (text, line, cause) => {
  await expect(recordsOf(text)).rejects.toMatchObject(refusal(line, cause));
});

test('limits hold exactly', async () => {
  const nested = (depth: number) => `1. e4 ${'(1. d4 '.repeat(depth)}${')'.repeat(depth)} e5`;
  expect(await recordsOf(nested(MAX_VARIATION_DEPTH))).toHaveLength(3);
  await expect(recordsOf(nested(MAX_VARIATION_DEPTH + 1))).rejects.toMatchObject(refusal(1, 'nest deeper'));
  const tooLong = recordsOf(`${shuffle(MAX_GAME_PLIES)}e4`);
  await expect(tooLong).rejects.toMatchObject(refusal(MAX_GAME_PLIES / 4 + 1, 'longer than the limit'));
});
