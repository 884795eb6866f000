import { expect, test } from 'vitest';
import { openingsFor } from '../../../../src/app/cli/actions/matchPlan.ts';
import { CollectionReader } from '../../../../src/app/cli/collections.ts';
import { Terminal } from '../../../../src/app/cli/output/terminal.ts';
import { formatFen } from '../../../../src/machine/chess/fen.ts';
import { endingOf, positionsOf, repetitionKey } from '../../../../src/machine/chess/game.ts';
import { scratchFile } from '../../../app/cli/support.ts';

function load(text?: string | Uint8Array, { seed = 1, plies = Infinity, strict = true } = {}) {
  const file = text === undefined ? {} : { openings: scratchFile('book.txt', text), openingPlies: plies };
  return openingsFor(
    { ...file, seed },
    new CollectionReader(new Terminal(process), { strict }, () => undefined),
  );
}

test('our own openings are legal, unfinished, all different, and follow the seed', async () => {
  const [openings, again, other] = await Promise.all([load(), load(), load(undefined, { seed: 2 })]);
  const games = Array.from({ length: 120 }, (_, pair) => positionsOf(openings.at(pair)));
  expect(new Set(games.map(endingOf))).toEqual(new Set([null]));
  expect(new Set(games.map((positions) => repetitionKey(positions[positions.length - 1]))).size).toBe(120);
  expect(again.at(55)).toEqual(openings.at(55));
  expect(other.at(0)).not.toEqual(openings.at(0));
});

test('a PGN file gives its main lines, cut short, and they come round again', async () => {
  const openings = await load('[Event "a"]\n\n1. e4 {x} (1. c4) e5 2. Nf3 *\n\n1. d4 1/2-1/2', { plies: 2 });
  expect([0, 1].map((pair) => openings.at(pair).moves.join(' ')).sort()).toEqual(['d2d4', 'e2e4 e7e5']);
  expect(openings.at(2)).toEqual(openings.at(0));
});

test('an opening starts after its last pass, and one that is over is left out', async () => {
  const openings = await load('1. e4 -- 2. d4 *\n1. f3 e5 2. g4 Qh4#', { strict: false });
  expect([openings.count, formatFen(openings.at(0).start), openings.at(0).moves]).toEqual([
    1,
    'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2',
    ['d2d4'],
  ]);
});

test('an untidy EPD file is the same as a clean one', async () => {
  const fen = '4k3/8/8/8/8/8/8/4K2R b K - 0 1';
  const untidy = await load(Buffer.from(`\uFEFF# mine\r\n\r\n"${fen}"`, 'utf16le'));
  expect(untidy.starts(9).map(formatFen)).toEqual([fen]);
  expect(untidy.digest).toBe((await load(`${fen}\n`)).digest);
});

test.each([
  ['# nothing\n', 'book.txt holds no opening.'],
  [
    '1. e4 *\n1. f3 e5 2. g4 Qh4# 0-1',
    'book.txt:2: this opening is already over, by checkmate (--opening-plies',
  ],
  ['4k3/8/8/8/8/8/8/4K2R w - -\n8/8/8/8/8/8/8/4K2R w - -', 'book.txt:2: '],
  ['1. e4 e4', 'book.txt:1: "e4" is not a legal move'],
])('the file %j is refused', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});
