import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, temporaryFolder } from '../../src/platform/files.ts';

export const fixture = (path: string) => join(packageRoot, 'test/fixtures', path);

/** A copy of a folder of fixtures that a test may change. Gives the path of a file in it. */
export function copyOfFixtures(path: string) {
  const folder = join(temporaryFolder(), 'a copy');
  cpSync(fixture(path), folder, { recursive: true });
  return (name: string) => join(folder, name);
}
