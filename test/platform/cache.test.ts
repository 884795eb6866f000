import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, expect, test, vi } from 'vitest';
import { cached, cachedFolder } from '../../src/platform/cache.ts';
import { removeQuietly, temporaryFolder, writeWholeFiles } from '../../src/platform/files.ts';
import { codeFingerprint } from '../../src/platform/fingerprint.ts';

const key = (inputs: unknown) => ({ kind: 'test', code: import.meta.url, inputs });
const builder = () => vi.fn(async (folder: string) => writeFileSync(join(folder, 'program'), 'built'));
let folder: string;

beforeEach(() => {
  folder = temporaryFolder();
  vi.stubEnv('CASSIUS_CACHE_DIR', folder);
  return () => {
    vi.unstubAllEnvs();
    removeQuietly(folder);
  };
});

test('a value is made once for each key, and again when its entry is damaged', async () => {
  const value = { big: 1n << 100n, bytes: Uint8Array.of(1, 2) };
  expect(await cached(key(1n), () => value)).toEqual(value);
  expect(await cached(key(1n), () => 'unused')).toEqual(value);
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, readFileSync(path).fill(9, 50, 51));
  expect(await cached(key(1n), () => 'fresh')).toBe('fresh');
  expect(await cached(key(2n), () => 'other')).toBe('other');
});

test('racing builds agree on one folder, and a damaged one is built again', async () => {
  const build = builder();
  const [first, second] = await Promise.all([cachedFolder(key(1), build), cachedFolder(key(1), build)]);
  expect(await cachedFolder(key(1), build)).toBe(first);
  expect([second, build.mock.calls.length, readdirSync(folder).length]).toEqual([first, 2, 1]);
  writeFileSync(join(first, 'program'), 'bent!');
  expect(readFileSync(join(await cachedFolder(key(1), build), 'program'), 'utf8')).toBe('built');
});

test('a failed build leaves nothing', async () => {
  await expect(cachedFolder(key(1), () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(readdirSync(folder)).toEqual([]);
});

test('work goes on when the cache cannot be written', async () => {
  writeFileSync(join(folder, 'file'), '');
  vi.stubEnv('CASSIUS_CACHE_DIR', join(folder, 'file', 'cache'));
  expect(await cached(key(1), () => 5)).toBe(5);
  const built = await cachedFolder(key(1), builder());
  expect(readdirSync(built)).toEqual(['program']);
  removeQuietly(built);
});

test('old entries make room, and files of others stay', async () => {
  vi.stubEnv('CASSIUS_CACHE_MB', '1');
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  await cached(key('old'), () => new Uint8Array(700_000));
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  await cached(key('new'), () => new Uint8Array(700_000));
  expect(await cached(key('old'), () => 'gone')).toBe('gone');
  expect(await cached(key('new'), () => 'gone')).toHaveLength(700_000);
  expect(readdirSync(folder)).toContain('notes.txt');
});

test('old waveforms make room too', async () => {
  vi.stubEnv('CASSIUS_CACHE_MB', '1');
  const names = ['mismatch-0123456789ab.vcd', 'mine.vcd'];
  writeWholeFiles(
    join(folder, 'waveforms'),
    Object.fromEntries(names.map((name) => [name, new Uint8Array(700_000)])),
  );
  for (const name of names) utimesSync(join(folder, 'waveforms', name), 1, 1);
  await cached(key('new'), () => new Uint8Array(700_000));
  expect(readdirSync(join(folder, 'waveforms'))).toEqual(['mine.vcd']);
});

test('the fingerprint of code follows its imports, and not its place', () => {
  const fingerprints = ['1', '2', '1'].map((text, index) => {
    const files = { 'a.ts': "import './lib/b.ts';", 'lib/b.ts': "import '../c.ts';", 'c.ts': text };
    writeWholeFiles(join(folder, `copy ${index}`), files);
    return codeFingerprint(pathToFileURL(join(folder, `copy ${index}`, 'a.ts')).href);
  });
  expect(fingerprints[1]).not.toBe(fingerprints[0]);
  expect(fingerprints[2]).toBe(fingerprints[0]);
});
