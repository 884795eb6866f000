import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'vitest';

/** Debian installs chess programs and servers here, off an ordinary user's PATH. */
const OFF_PATH = ['/usr/games', '/usr/sbin'];

function isExecutable(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Where a program is installed, if it is. */
export function pathOf(program: string) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...OFF_PATH];
  return folders.map((folder) => join(folder, program)).find(isExecutable);
}

/**
 * The programs' paths, in order. Skips the test, with a message, unless every one is installed.
 * CI asks for a failure instead.
 */
export function needs(context: TestContext, ...programs: string[]): string[] {
  const paths = programs.map(pathOf);
  if (paths.every((path) => path !== undefined)) return paths;
  const missing = programs.filter((_, index) => paths[index] === undefined);
  const message = `${missing.join(' and ')} not found on PATH`;
  if (process.env.CASSIUS_REQUIRE_TOOLS) throw new Error(message);
  console.warn(`Skipped "${context.task.name}": ${message}`);
  return context.skip(message);
}
