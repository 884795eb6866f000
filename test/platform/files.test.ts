import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot, removeQuietly, temporaryFolder, writeWholeFiles } from '../../src/platform/files.ts';

test('a set of files is written whole or not at all', () => {
  const folder = temporaryFolder();
  onTestFinished(() => removeQuietly(folder));
  writeWholeFiles(folder, { 'a.v': 'old', 'sub folder/b.v': 'b' });
  mkdirSync(join(folder, 'c.v'));
  expect(() => writeWholeFiles(folder, { 'a.v': 'new', 'c.v': 'c' })).toThrow(/c\.v: it is a folder/);
  expect(readFileSync(join(folder, 'a.v'), 'utf8')).toBe('old');
  expect(readdirSync(folder).sort()).toEqual(['a.v', 'c.v', 'sub folder']);
});

test('a link is written through, and a file keeps its permissions', () => {
  const folder = temporaryFolder();
  onTestFinished(() => removeQuietly(folder));
  writeFileSync(join(folder, 'real'), 'old', { mode: 0o600 });
  symlinkSync('real', join(folder, 'link'));
  writeWholeFiles(folder, { link: 'new' });
  expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
});

test('packageRoot holds package.json', () => {
  expect(existsSync(join(packageRoot, 'package.json'))).toBe(true);
});
