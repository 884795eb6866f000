/** The ways in which a command could destroy a file that `outputFlags.test.ts` does not try. */
import { appendFileSync, existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../host/device/support.ts';
import { fixture } from '../../support/fixtures.ts';
import { cassius, scratchFile } from './support.ts';

const GAME = '[Event "mine"]\n\n1. e4 e5 1-0\n';
const COSIM = ['cosim', '--device', 'model', '--check', 'moves'];
const TUNE = ['tune', fixture('released/55f01da/games.pgn'), '--keep', 'pieceSquare', '--hold-out', '0'];

async function expectKept(path: string, args: string[], cause: string) {
  const before = readFileSync(path);
  const { status, stderr } = await cassius(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(readFileSync(path)).toEqual(before);
}

test.each(['cassius_core.v', 'design.json'])('emit keeps an edit to its own %s', async (name) => {
  const folder = folderWith();
  const args = ['emit', '--design', 'belle-1976', '--out', folder];
  await cassius(args);
  appendFileSync(join(folder, name), '\n');
  await expectKept(join(folder, name), args, 'has been edited');
});

test("emit takes a folder's own design.json, so long as that would not change", async () => {
  const folder = folderWith();
  await cassius(['emit', '--design', 'belle-1976', '--out', folder]);
  const args = ['emit', '--design', join(folder, 'design.json'), '--out', folder];
  expect((await cassius(args)).status).toBe(0);
  appendFileSync(join(folder, 'design.json'), '\n');
  await expectKept(join(folder, 'design.json'), [...args, '--force'], "one of this command's inputs");
});

test.each([
  [COSIM, '--summary'],
  [['book'], '--out'],
])('%j %s *.pgn keeps the first file', async (command, flag) => {
  const [a, b] = ['a.pgn', 'b.pgn'].map((name) => scratchFile(name, GAME));
  await expectKept(a, [...command, flag, a, b], 'Will not replace');
});

test.each([
  ['its own name', (path: string) => path],
  ['a symbolic link', (path: string) => (symlinkSync(path, `${path}.link`), `${path}.link`)],
  ['a hard link', (path: string) => (linkSync(path, `${path}.link`), `${path}.link`)],
])('an input is never replaced, under %s, even by force', async (_, alias) => {
  const path = scratchFile('a.pgn', GAME);
  const args = [...COSIM, path, '--junit', alias(path)];
  await expectKept(path, args, "one of this command's inputs");
  await expectKept(path, [...args, '--force'], "one of this command's inputs");
});

test('tune keeps a file that the design imports, though tune wrote it', async () => {
  const folder = folderWith({ 'base.ts': "export default { extends: 'pocket' };" });
  const tune = (from: string, to: string) => [
    ...TUNE,
    '--design',
    join(folder, from),
    '--out',
    join(folder, to),
  ];
  expect((await cassius(tune('base.ts', 'mine.ts'))).status).toBe(0);
  expect((await cassius(tune('mine.ts', 'tuned.ts'))).status).toBe(0);
  expect((await cassius(tune('mine.ts', 'tuned.ts'))).status).toBe(0);
  await expectKept(join(folder, 'mine.ts'), tune('tuned.ts', 'mine.ts'), "one of this command's inputs");
});

test('two outputs cannot share a file', async () => {
  const path = join(folderWith(), 'report');
  const { status, stderr } = await cassius([...COSIM, '--junit', path, '--summary', path]);
  expect([status, stderr, existsSync(path)]).toEqual([2, expect.stringContaining('Two outputs'), false]);
});

test("the console's save adds to games, and leaves a book alone", async () => {
  const bytes = readFileSync(fixture('released/55f01da/book.bin'));
  const [book, games] = [scratchFile('book.bin', bytes), scratchFile('games.pgn', GAME)];
  const { stdout } = await cassius(['engine', '--protocol', 'console'], {
    input: `save ${book}\nsave ${games}\n`,
  });
  expect(stdout).toContain('it is not a PGN file');
  expect(readFileSync(book)).toEqual(bytes);
  expect(readFileSync(games, 'utf8').match(/^\[Event ".*"/gm)).toEqual([
    '[Event "mine"',
    '[Event "Casual game"',
  ]);
});
