import { readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openBook } from '../../../../src/host/engine/book/book.ts';
import { BookBuilder } from '../../../../src/host/engine/book/builder.ts';
import { decodeMove, encodeMove, keyOf, packEntries } from '../../../../src/host/engine/book/format.ts';
import { parseFen, START_POSITION } from '../../../../src/machine/chess/fen.ts';
import { formatUci } from '../../../../src/machine/chess/rules.ts';
import { parseSan } from '../../../../src/machine/chess/san.ts';
import { type SquareName, squareNumber } from '../../../../src/machine/chess/squares.ts';
import { InputError } from '../../../../src/platform/errors.ts';
import { runProgram } from '../../../../src/platform/processes.ts';
import { cassius, cassiusJson, scratchFile } from '../../../app/cli/support.ts';
import { gamesOf } from '../../../machine/chess/support.ts';
import { needs } from '../../../support/programs.ts';
import { after, buildBook } from './support.ts';

const code = (from: SquareName, to: SquareName, piece = 0) =>
  squareNumber(to) + 64 * squareNumber(from) + 4096 * piece;

async function movesAfter(path: string, moves: string) {
  const book = await openBook(path);
  const found = book.movesFor(after(moves));
  await book.close();
  return found.map(({ move, weight }) => `${move} ${weight}`);
}

describe('the format', () => {
  test.each([
    ['', 0x463b96181691fc9cn],
    ['e2e4', 0x823c9b50fd114196n],
    ['e2e4 d7d5', 0x0756b94461c50fb0n],
    ['e2e4 d7d5 e4e5', 0x662fafb965db29d4n],
    ['e2e4 d7d5 e4e5 f7f5', 0x22a48b5a8e47ff78n],
    ['e2e4 d7d5 e4e5 f7f5 e1e2', 0x652a607ca3f242c1n],
    ['e2e4 d7d5 e4e5 f7f5 e1e2 e8f7', 0x00fdd303c946bdd9n],
    ['a2a4 b7b5 h2h4 b5b4 c2c4', 0x3c8123ea7b067637n],
    ['a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3', 0x5c3f9b829b279560n],
  ])("the specification's key after '%s'", (moves, key) => expect(keyOf(after(moves))).toBe(key));

  test.each([
    ['a pinned pawn stands beside', '4r1k1/8/8/3pP3/8/8/8/4K3 w - d6', true],
    ['a pawn stands at the other edge', '6k1/8/P7/7p/8/8/8/4K3 w - h6', false],
  ])('the en-passant file when %s', (_, fen, counts) => {
    const position = parseFen(fen);
    expect(keyOf(position) !== keyOf({ ...position, enPassant: null })).toBe(counts);
  });

  test.each([
    ['r3k2r/8/8/8/8/8/8/R3K2R w KQkq -', 'e1g1', code('e1', 'h1')],
    ['r3k2r/8/8/8/8/8/8/R3K2R w KQkq -', 'e1c1', code('e1', 'a1')],
    ['r3k2r/8/8/8/8/8/8/R3K2R b KQkq -', 'e8g8', code('e8', 'h8')],
    ['r3k2r/8/8/8/8/8/8/R3K2R b KQkq -', 'e8c8', code('e8', 'a8')],
    ['3k4/8/8/8/8/8/1K6/4R3 w - -', 'e1h1', code('e1', 'h1')],
    ['7k/P7/8/8/8/8/8/K7 w - -', 'a7a8n', code('a7', 'a8', 1)],
    ['7k/P7/8/8/8/8/8/K7 w - -', 'a7a8q', code('a7', 'a8', 4)],
  ])('in %s, the bits of %s', (fen, move, bits) => {
    const position = parseFen(fen);
    expect(encodeMove(position, parseSan(position, move))).toBe(bits);
    expect(formatUci(decodeMove(position, bits)!)).toBe(move);
  });
});

describe('reading', () => {
  const key = keyOf(START_POSITION);
  const entry = (at: bigint, move = code('e2', 'e4'), weight = 1) => ({ key: at, move, weight });

  test('leaves out illegal moves and those of weight 0, and adds up repeated ones', async () => {
    const entries = [
      entry(0n, 0x4040),
      entry(key - 1n, code('a2', 'a3')),
      ...[entry(key), entry(key, code('d2', 'd4'), 5), entry(key, code('e2', 'e5')), entry(key, 0)],
      ...[entry(key, code('g2', 'g4'), 0), entry(key, code('e2', 'e4'), 2)],
      entry(key + 1n, code('h2', 'h3')),
    ];
    const path = scratchFile('book.bin', packEntries(entries));
    expect(await movesAfter(path, '')).toEqual(['d2d4 5', 'e2e4 3']);
    expect(await movesAfter(path, 'e4')).toEqual([]);
  });

  const sorted = packEntries(Array.from({ length: 5000 }, (_, at) => entry(BigInt(at))));
  test.each([
    ['cut short', scratchFile('a.bin', sorted.subarray(0, 1000)), '1,000 bytes are not whole entries'],
    [
      'unsorted',
      scratchFile('a.bin', Buffer.concat([sorted, packEntries([entry(7n)])])),
      'entry 5,001 is out',
    ],
    ['empty', scratchFile('a.bin', ''), 'it is empty'],
    ['missing', 'absent.bin', 'absent.bin: no such file'],
    ['a folder', dirname(scratchFile('a.bin', '')), 'it is a folder'],
  ])('refuses a book that is %s', async (_, path, cause) => {
    await expect(openBook(path)).rejects.toThrow(InputError);
    await expect(openBook(path)).rejects.toThrow(cause);
  });

  test('the book stays on the disk: one that shrinks while open is reported', async () => {
    const path = scratchFile('book.bin', sorted);
    const book = await openBook(path);
    truncateSync(path, 16);
    expect(() => book.movesFor(START_POSITION)).toThrow('cut short since it was opened');
    await book.close();
  });
});

const GAMES = [
  ['1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d3 O-O', '1-0'],
  ['1. e4 Nf6 2. e5 d5 3. exd6 Nc6 4. dxc7 Bg4 5. cxd8=N Rxd8', '1/2-1/2'],
  ['1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O O-O-O', '1/2-1/2'],
  ['1. e4 e5 2. Nf3 Nf6', '0-1'],
  ['1. g4 e5 2. f3 Qh4#', '0-1'],
];
const PGN = GAMES.map(
  ([moves, result]) => `[Event "?"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`,
).join('');

describe('building', () => {
  test.each([
    [[], '', ['e2e4 3', 'd2d4 1', 'g2g4 1']],
    [['--weight', 'results'], '', ['e2e4 3', 'd2d4 1']],
    [['--weight', 'results'], 'e4', ['e7e5 2', 'g8f6 1']],
    [['--min-games', '2'], '', ['e2e4 3']],
    [['--max-plies', '2'], 'e4', ['e7e5 2', 'g8f6 1']],
    [['--max-plies', '2'], 'e4 e5', []],
    [['--side', 'black'], '', []],
    [['--side', 'black'], 'd4', ['d7d5 1']],
  ])('with %j, the moves after "%s"', async (flags, moves, expected) => {
    const { path, report } = await buildBook(PGN, flags);
    expect(await movesAfter(path, moves)).toEqual(expected);
    expect(report).toMatchObject({ games: 5, entries: readFileSync(path).length / 16 });
  });

  test('Milady bug: en passant missing from the book', async () => {
    const { path } = await buildBook('e4 Nf6 e5 d5 exd6\ne4 d5 e5 Nf6 exf6');
    // The boards are the same: only the right to take differs.
    expect(await movesAfter(path, 'e4 Nf6 e5 d5')).toEqual(['e5d6 1']);
    expect(await movesAfter(path, 'e4 d5 e5 Nf6')).toEqual(['e5f6 1']);
  });

  const CLEAN = 'e4 e5 Nf3 Nc6\nd4 d5\nf3 e5 g4 Qh4\n';
  test.each([
    ['coordinates', 'e2e4 e7e5 g1f3 b8c6\nD2D4 D7D5\nf2-f3 e7-e5 g2-g4 d8-h4'],
    ['numbers on some lines', '1. e4 e5 2.Nf3 Nc6\nd4, d5\n1 f3 e5 2 g4 Qh4# 0-1'],
    ['comments', '# mine {\ne4 {the #1\nd4 move} e5 Nf3 Nc6 // open\n\nd4 d5 ; shut {\nf3 e5 g4 Qh4# # fool'],
    ['a line that goes on', '1. e4 e5\n# then\n2. Nf3 Nc6\n1. d4\n1... d5\nf3 e5 g4 Qh4'],
    ['lines and then PGN', 'd4 d5\n[White "A, B"]\n\n1. e4 e5 2.\nNf3 Nc6 *\n1. f3 e5 2. g4\nQh4'],
    ['UTF-16 and CRLF', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('a text file with %s gives the same book', async (_, text) => {
    const [clean, variant] = [await buildBook(CLEAN), await buildBook(text)];
    expect(variant.report).toMatchObject({ games: 3, entries: 10 });
    expect(readFileSync(variant.path)).toEqual(readFileSync(clean.path));
  });

  test('a .pgn file with no tags may break its lines anywhere', async () => {
    const { path } = await buildBook('1. e4 e5 2.\nNf3', [], 'a.PGN');
    expect(await movesAfter(path, 'e4 e5')).toEqual(['g1f3 1']);
  });

  test('a repetition counts once', async () => {
    const { path } = await buildBook('Nf3 Nf6 Ng1 Ng8 Nf3');
    expect(await movesAfter(path, '')).toEqual(['g1f3 1']);
  });

  test('weights are scaled to 16 bits, and a rare move stays', async () => {
    const [often, once] = await gamesOf('e4 1-0 d4 1-0');
    const builder = new BookBuilder({ maxPlies: 1, minGames: 1, weight: 'results' });
    builder.add(once);
    for (let count = 0; count < 33_000; count++) builder.add(often);
    expect(builder.entries().map(({ weight }) => weight)).toEqual([65_535, 2]);
  });
});

describe('the command', () => {
  test('--probe lists the moves of a position', async () => {
    const { path } = await buildBook(PGN);
    const { report } = await cassiusJson(['book', '--probe', path, '--moves', '1.e4 e5 2. Nf3']);
    expect(report.moves.map(({ move }: { move: string }) => move)).toEqual(['b8c6', 'g8f6']);
    expect((await cassius(['book', '--probe', path])).stdout).toMatch(
      /463b96181691fc9c[^]*e4 \(e2e4\) +3 +60.0%/,
    );
  });

  const bad = scratchFile('bad.txt', 'e4 e5\n\ne4 e4\n');
  const kept = packEntries([{ key: 1n, move: 1, weight: 1 }]);
  const old = scratchFile('old.bin', kept);
  test.each([
    [[bad, '--out', old, '--strict'], `${bad}:3: "e4" is not a legal move for black.`],
    [[bad, '--out', bad], 'would be lost'],
    [['absent.pgn', '--out', old], 'Cannot read absent.pgn: no such file'],
    [['-', '--out', old], '<stdin> holds no game'],
    [[scratchFile('a.txt', 'e4'), '--out', old, '--min-games', '2'], 'would be empty'],
    [[bad], 'needs FILES and --out'],
    [['--probe', old, '--moves', 'e5'], '--moves: "e5" is not a legal move'],
    [['--probe', old, '--out', old], 'cannot be used with'],
    [['--moves', 'e4'], 'need --probe'],
  ])('refuses mistake %#, and keeps the old book', async (args, cause) => {
    const { status, stderr } = await cassius(['book', ...args]);
    expect([status, readFileSync(old)]).toEqual([2, kept]);
    expect(stderr).toContain(cause);
  });
});

describe('polyglot', () => {
  test('reads our book', async (context) => {
    const [polyglot] = needs(context, 'polyglot');
    const { path } = await buildBook(PGN);
    let dumped = '';
    for (const colour of ['white', 'black']) {
      await runProgram(polyglot, ['dump-book', '-bin', path, '-color', colour, '-out', `${path}.txt`]);
      dumped += readFileSync(`${path}.txt`, 'utf8').replace(/\{.*?\}/g, '');
    }
    expect(dumped).toContain('1. e4 Nf6 2. e5 d5 3. exd6 Nc6 4. dxc7 Bg4 5. cxd8=N Rxd8');
    expect(dumped).toContain('1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O O-O-O');
    expect(dumped).toContain('4. O-O Nf6 5. d3 O-O');
  });

  test('makes a book that we read, with the entries that we would make', async (context) => {
    const [polyglot] = needs(context, 'polyglot');
    const ours = await buildBook(PGN, ['--weight', 'results']);
    const theirs = `${ours.source}.theirs`;
    await runProgram(polyglot, ['make-book', '-pgn', ours.source, '-bin', theirs, '-min-game', '1']);
    expect(await movesAfter(theirs, 'e4 Nf6 e5 d5')).toEqual(['e5d6 1']);
    expect(await movesAfter(theirs, 'e4 Nf6 e5 d5 exd6 Nc6 dxc7 Bg4')).toEqual(['c7d8n 1']);
    expect(await movesAfter(theirs, 'e4 e5 Nf3 Nc6 Bc4 Bc5')).toEqual(['e1g1 2']);
    // Entries with key 0 are the header that newer versions write.
    const entriesOf = (path: string) =>
      readFileSync(path)
        .toString('hex')
        .match(/.{32}/g)!
        .filter((hex) => !hex.startsWith('0'.repeat(16)))
        .sort();
    expect(entriesOf(theirs)).toEqual(entriesOf(ours.path));
  });
});
