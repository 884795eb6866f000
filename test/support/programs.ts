import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'vitest';

function isOnPath(program: string) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** Skips the test, with a message, unless every program is installed. CI asks for a failure instead. */
export function needs(context: TestContext, ...programs: string[]) {
  const missing = programs.filter((program) => !isOnPath(program));
  if (missing.length === 0) return;
  const message = `${missing.join(' and ')} not found on PATH`;
  if (process.env.CASSIUS_REQUIRE_TOOLS) throw new Error(message);
  console.warn(`Skipped "${context.task.name}": ${message}`);
  context.skip(message);
}
