import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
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

test('packageRoot holds package.json', () => {
  expect(existsSync(join(packageRoot, 'package.json'))).toBe(true);
});
