/** A folder that we write again and again, and in which a user may keep files too. A ledger tells whose is which. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { removeQuietly, writeWholeFiles } from '../../../platform/files.ts';
import { Outputs } from '../../../platform/outputs.ts';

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

export class EmittedFolder {
  private ledger: Map<string, string> | null;

  constructor(
    readonly path: string,
    private readonly outputs: Outputs = new Outputs(),
  ) {
    this.ledger = readLedger(path);
  }

  /** Whether we wrote the file, and nobody has changed it since. */
  isAsWritten(name: string): boolean {
    const text = textOf(join(this.path, name));
    return text !== null && this.ledger?.get(name) === digestOf(text);
  }

  /** @throws InputError unless these files, and the ledger, may be replaced. */
  check(names: readonly string[]): void {
    for (const name of [...names, LEDGER]) {
      this.outputs.check(join(this.path, name), {
        name: this.ledger?.has(name)
          ? 'as Cassius wrote it, but has been edited'
          : 'a file that Cassius wrote',
        recognises: () => (name === LEDGER ? this.ledger !== null : this.isAsWritten(name)),
      });
    }
  }

  /** Writes all the files or none, and removes those of last time that are not wanted now and were not edited. */
  write(files: Readonly<Record<string, string>>): void {
    const { path, outputs } = this;
    const digests = new Map(Object.entries(files).map(([name, text]) => [name, digestOf(text)]));
    const changed = Object.keys(files).filter((name) => {
      const text = textOf(join(path, name));
      return text === null || digestOf(text) !== digests.get(name);
    });
    this.check(changed);
    const stale = [...(this.ledger?.keys() ?? [])].filter(
      (name) => !digests.has(name) && this.isAsWritten(name),
    );
    const ledger = JSON.stringify({ version: LEDGER_VERSION, files: Object.fromEntries(digests) }, null, 2);
    writeWholeFiles(path, {
      ...Object.fromEntries(changed.map((name) => [name, files[name]])),
      [LEDGER]: `${ledger}\n`,
    });
    this.ledger = digests;
    for (const file of stale.map((name) => join(path, name))) if (!outputs.isInput(file)) removeQuietly(file);
  }
}
