/** What keeps Cassius running on every Node that it supports. `.ci/run` tries the oldest and the newest. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/platform/files.ts';

const read = (path: string) => readFileSync(join(packageRoot, path), 'utf8');

test('every locked package supports the oldest Node', () => {
  const packages = Object.entries<{ engines?: { node?: string } }>(
    JSON.parse(read('package-lock.json')).packages,
  );
  const oldest = semver.minVersion(JSON.parse(read('package.json')).engines.node)!;
  const tooNew = packages.filter(([, { engines }]) => !semver.satisfies(oldest, engines?.node ?? '*'));
  expect(tooNew.map(([name]) => name)).toEqual([]);
});

test("no source switches V8's flags, which is fatal once it runs", () => {
  const sources = readdirSync(join(packageRoot, 'src'), { recursive: true, encoding: 'utf8' });
  expect(
    sources.filter((name) => name.endsWith('.ts') && read(`src/${name}`).includes('setFlagsFromString')),
  ).toEqual([]);
});
