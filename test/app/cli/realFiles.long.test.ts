/** Files as people really have them, through the commands. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fixture } from '../../support/fixtures.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const file = (name: string) => fixture(`files/${name}`);
const PERFT = ['perft', '--depth', '1', '--device', 'model'];
const BACK_RANK = '6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1';

test.each([
  ['epd-time-note.epd', 1, 0],
  ['epd-value-note.epd', 1, 0],
  ['epd-dm-negative.epd', 1, 0],
  ['null-mainline.pgn', 17, 0],
  ['mixed-960.pgn', 10, 1],
  ['illegal-in-db.pgn', 13, 1],
  ['double-forfeit-silent.pgn', 7, 0],
  ['two.pgn.gz', 10, 0],
  ['two.pgn.zst', 10, 0],
  ['puzzles.csv', 1, 0],
  ['tune-pipes.epd', 60, 0],
])('%s has %i positions, and %i skipped', async (name, positions, skipped) => {
  const { status, report, stderr } = await cassiusJson([...PERFT, file(name)]);
  expect([status, report.positions, report.skipped]).toEqual([0, positions, skipped]);
  expect(stderr.match(/^warning: .*:\d+: /gm) ?? []).toHaveLength(skipped);
});

test.each([
  ['epd-time-note.epd', 1],
  ['epd-dm-negative.epd', -1],
])('solve finds the mate of %s', async (name, mate) => {
  const { report } = await cassiusJson(['solve', file(name), '--depth', '3']);
  expect(report.results).toMatchObject([{ solved: true, mate }]);
});

test('an operand that cannot be read stops only the command that needs it', async () => {
  expect((await cassiusJson([...PERFT, file('epd-ambiguous-am.epd')])).report.leaves).toBe(11);
  const { status, stderr } = await cassius(['solve', file('epd-ambiguous-am.epd'), '--depth', '1']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/error: .*epd:1: "Nd2" is ambiguous/);
});

test('a suite in blocks gives its published counts', async () => {
  const { report } = await cassiusJson([...PERFT, file('blocks.perft')]);
  expect(report.results).toMatchObject([{ id: 'back-rank', expected: 20, checkedAgainst: 'published' }]);
});

test.each(['startpos', BACK_RANK.replaceAll(' ', '\u00a0').replace('-', '–').replace('-', '\u2212\u200b')])(
  '--fen takes %j',
  async (fen) => expect((await cassiusJson([...PERFT, '--fen', fen])).report.leaves).toBe(20),
);

test("tune takes a trainer's labels", async () => {
  const args = [
    'tune',
    file('tune-pipes.epd'),
    '--design',
    'pocket',
    '--hold-out',
    '0',
    '--keep',
    'pieceSquare',
  ];
  const { report } = await cassiusJson([...args, '--out', scratchFile('tuned.json', '')]);
  expect([report.positions, report.skipped]).toEqual([60, 0]);
});

test.each([
  [[...PERFT, file('german.pgn')], /german.pgn:6: "Sf3" probably has the piece letters of another language/],
  [
    [...PERFT, file('mixed-960.pgn'), '--strict'],
    /mixed-960.pgn:14: the variant "Chess960" is not supported/,
  ],
  [
    [...PERFT, scratchFile('a.epd', '8/8/8/8/8/8/8/K7 w - -')],
    /holds no usable position. .*a.epd:1: Black has no king/,
  ],
  [
    [...PERFT, scratchFile('a.gz', gzipSync(BACK_RANK).subarray(0, 30))],
    /a.gz: its gzip data is damaged or cut short/,
  ],
  [
    [...PERFT, scratchFile('a.zst', readFileSync(file('two.pgn.zst')).subarray(0, 60))],
    /its zstd data is damaged/,
  ],
  [[...PERFT, '--design', fixture('trust/duplicate-key.json')], /json:2: the key "search" is given twice/],
  [
    ['bitstream', '--board', scratchFile('b.json', '{"leds":{"error":"1","error":"2"}}')],
    /the key "leds.error" is given twice/,
  ],
])('refusal %# names its cause', async (args, cause) => {
  const { status, stderr } = await cassius(args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

test.each([
  ['eval', '--device', 'model'],
  ['search', '--depth', '1', '--device', 'model'],
  ['query', 'any-capture', '--device', 'model'],
  ['solve', '--depth', '1'],
  ['book', '--out', scratchFile('book.bin', '')],
  [
    'tune',
    '--design',
    'pocket',
    '--keep',
    'pieceSquare',
    '--hold-out',
    '0',
    '--out',
    scratchFile('t.json', ''),
  ],
  ['match', '--opponent-design', 'pocket', '--depth', '1', '--games', '1', '--adjudicate', '--openings'],
])('%s reads a damaged, compressed collection too, unless it is strict', async (...args) => {
  const games = scratchFile('games', gzipSync(readFileSync(file('illegal-in-db.pgn'))));
  expect((await cassiusJson([...args, games])).report.skipped).toBe(1);
  const { status, stderr } = await cassius([...args, games, '--strict']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('games:13: "Ke4" is not a legal move')]);
});

test("cosim's reports count what was skipped, from a pipe too", async () => {
  const [junit, summary] = ['r.xml', 'r.md'].map((name) => scratchFile(name, ''));
  const args = [
    'cosim',
    '-',
    '--device',
    'model',
    '--check',
    'moves',
    '--junit',
    junit,
    '--summary',
    summary,
  ];
  const { stdout } = await cassius(args, { input: readFileSync(file('mixed-960.pgn'), 'utf8') });
  expect(readFileSync(junit, 'utf8')).toContain(' skipped="1"');
  for (const text of [stdout, readFileSync(summary, 'utf8')]) expect(text).toContain('Skipped 1 record');
});

test.each([
  ['g1f3 g8f6 f3g1', false],
  ['g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1', true],
])('after %s, the engine leaves a book that would draw: %s', async (moves, searches) => {
  const input = `position startpos moves ${moves}\ngo depth 2\n`;
  const { stdout } = await cassius(['engine', '--option', `BookFile=${file('book-repeats.bin')}`], { input });
  expect(stdout.includes('info depth 2')).toBe(searches);
  if (!searches) expect(stdout).toContain('bestmove f6g8');
});
