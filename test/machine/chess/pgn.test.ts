import { describe, expect, test } from 'vitest';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { MAX_VARIATION_DEPTH } from '../../../src/machine/chess/pgn.ts';
import { MAX_GAME_PLIES } from '../../../src/machine/chess/pgnGame.ts';
import { fensOf, gamesOf, noting, recordsOf, refusal } from './support.ts';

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
    ['irregular tags', `[Event "open]\n[White Morphy]\n[Black-Elo "1"\n[Site "two\nlines"]\n\n${MOVES} *`],
    [
      'a variant that is chess',
      `[Variant "Chess960"]\n[FEN "${START_FEN.replace('KQkq', 'HAha')}"]\n${MOVES}`,
    ],
    ['a remark after the result', `${MOVES} 1-0 Black resigns`],
    ['a command outside its comment', MOVES.replace('e5', 'e5 [%clk 0:01:00] [#]')],
    ['a move pair to a line', '1. e4\ne5 2.\nNf3 Nc6\n3. Bc4 Bc5\nO-O'],
    ['a move to a line', 'e2e4\ne7e5\ng1f3\nb8c6\nf1c4\nf8c5\ne1g1'],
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
    const games = await gamesOf([Buffer.from(text, 'latin1')]);
    expect(games[0].tags).toEqual(new Map([['White', 'Réti, "R"']]));
    expect(games.map(({ result }) => result)).toEqual(['1/2-1/2', '0-1', '1-0', '*']);
  });
});

describe('the last word', () => {
  const BEFORE = '1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5';
  test.each([
    [`[Result "0-0"]\n${BEFORE} 0-0`, 6, '*'],
    [`${BEFORE} 0-0`, 6, '*'],
    [`[Result "0-0"]\n${BEFORE} 4. d3 0-0\n[Event "next"]`, 7, '*'],
    [`[Result "0-0"]\n${BEFORE} 4. 0-0 0-0 0-0`, 8, '*'],
    [`[Result "1-0"]\n${BEFORE} 4. 0-0 0-0`, 8, '1-0'],
    [`${BEFORE} 4. 0-0`, 7, '*'],
    ['[Result "0-0"]\n\n0-0', 0, '*'],
    [`[Result "--"]\n${BEFORE} --`, 6, '*'],
    [`[Result "+/-"]\n${BEFORE} +/-`, 6, '*'],
    [`${BEFORE} 1:0`, 6, '1-0'],
    [`${BEFORE} 0 - 1`, 6, '0-1'],
    [`${BEFORE} 0.5-0.5`, 6, '1/2-1/2'],
    [`${BEFORE} 1/2-0`, 6, '*'],
  ])('of %j leaves %i plies and the result %s', async (text, plies, result) => {
    const [game] = await gamesOf(text);
    expect([game.plies.length, game.result]).toEqual([plies, result]);
  });
});

test.each(['--', 'Z0'])('with %s the side passes', async (pass) => {
  expect((await fensOf(`1. e4 ${pass} 2. d4 *`)).slice(2)).toEqual([
    'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2',
    'rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq d3 0 2',
  ]);
});

test.each([
  ['1. e4 e5\n2. Ke3 Nf6 *', 2, '"Ke3" is not a legal move for white', 3],
  ['1. Nf3 e5\n2. Sg1 *', 2, '"Sg1" is not a move', 3],
  ['1. e4 } e5', 1, '"}" is not a move', 2],
  ['1. e4 f5 2. Qh5+ -- 3. d4', 1, 'black passes while in check', 4],
  ['1. e4\n{lost e5 *', 2, '"{" is never closed', 2],
  ['1. e4\n(1. d4 *', 2, '"(" is never closed', 2],
  ['1. e4 ) e5', 1, 'closes no variation', 2],
  ['1. e4 *\nRound two', 2, '"Round" is not a move', 2],
  ['[Event "a"]\n[FEN "8/8/8/8/8/8/8/K7 w - -"]\n*', 2, 'Black has no king', 0],
  [
    '[Variant "Crazyhouse"]\n1. e4 d5 2. exd5 Qxd5\n3. P@e4',
    3,
    'the variant "Crazyhouse" is not supported',
    0,
  ],
  ['[Variant "Atomic"]\n1. e4 d5 2. exd5', 2, 'sets off an explosion', 0],
  ['[FEN "6kr/8/8/8/8/8/8/6KR w Kk -"]\n[Variant "fischerandom"]\n*', 1, 'castling rights are not those', 0],
  ['1. Nf3 *\n1. e4 e5 2. Re2 Cc6 *', 2, '"Re2" is not a legal move', 5],
  ['1. Nf3 *\n1. e4 e5 2. Cf3 *', 2, 'another language', 2],
])('%j has a fault at line %i, %s, which does not sink the file', async (text, line, cause, positions) => {
  const [file, notes] = [`${text}\n\n[Event "b"]\n1. d4 {fine} *`, [] as string[]];
  await expect(recordsOf(file)).rejects.toMatchObject(refusal(line, cause));
  expect(await recordsOf(file, noting(notes))).toHaveLength(positions + 2);
  expect(notes).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ['1. e4 e5\n2. Sf3 *', 2, '"Sf3" probably has the piece letters of another language'],
  ['[Event "a"]\n[FEN "8/8/8/K7 w - -"]', 2, 'a FEN starts with 8 ranks'],
])('%j is refused at line %i: %s', async (text, line, cause) => {
  await expect(recordsOf(text, noting([]))).rejects.toMatchObject(refusal(line, cause));
});

test('limits hold exactly', async () => {
  const nested = (depth: number) => `1. e4 ${'(1. d4 '.repeat(depth)}${')'.repeat(depth)} e5`;
  expect(await recordsOf(nested(MAX_VARIATION_DEPTH))).toHaveLength(3);
  await expect(recordsOf(nested(MAX_VARIATION_DEPTH + 1))).rejects.toMatchObject(refusal(1, 'nest deeper'));
  const tooLong = recordsOf(`[Event "?"] ${shuffle(MAX_GAME_PLIES)}e4`);
  await expect(tooLong).rejects.toMatchObject(refusal(MAX_GAME_PLIES / 4 + 1, 'longer than the limit'));
});
