/** A folder that we write again and again, and in which a user may keep files too. A ledger tells whose is which. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../platform/errors.ts';
import { removeQuietly, writeWholeFiles } from '../../../platform/files.ts';

const LEDGER = 'emitted.json';
const LEDGER_VERSION = 1;

const ledgerSchema = z.object({
  version: z.literal(LEDGER_VERSION),
  files: z.record(z.string(), z.string()),
});

/** Git may change the ends of lines, which is no edit. */
function digestOf(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 16);
}

function textOf(path: string): string | null {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return null;
  }
}

/** The digests of the files that were written last time, by name; null if there is no ledger of ours. */
function readLedger(folder: string): Map<string, string> | null {
  try {
    const { files } = ledgerSchema.parse(JSON.parse(readFileSync(join(folder, LEDGER), 'utf8')));
    return new Map(Object.entries(files).filter(([name]) => name === basename(name)));
  } catch {
    return null;
  }
}

/**
 * Writes all the files or none. It refuses to replace a file that it did not write, and removes those that
 * it wrote before and that are no longer wanted, unless they have been edited since.
 */
export function writeEmittedFolder(folder: string, files: Readonly<Record<string, string>>): void {
  const earlier = readLedger(folder);
  const digests = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, digestOf(text)]));
  const ledger = `${JSON.stringify({ version: LEDGER_VERSION, files: digests }, null, 2)}\n`;
  const all = { ...files, [LEDGER]: ledger };
  for (const [name, text] of Object.entries(all)) {
    const isOurs = earlier !== null && (name === LEDGER || earlier.has(name));
    if (isOurs || digestOf(textOf(join(folder, name)) ?? text) === digestOf(text)) continue;
    throw new InputError(
      `Will not replace ${join(folder, name)}, which Cassius did not write. Move it, or choose another folder.`,
    );
  }
  writeWholeFiles(folder, all);
  for (const [name, digest] of earlier ?? []) {
    const path = join(folder, name);
    if (!Object.hasOwn(all, name) && digestOf(textOf(path) ?? '') === digest) removeQuietly(path);
  }
}
