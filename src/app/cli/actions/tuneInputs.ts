/** The examples that a `tune` command line names. */
import { createReadStream, statSync } from 'node:fs';
import type { Example } from '../../../host/lab/tune/example.ts';
import { readExamples } from '../../../host/lab/tune/readExamples.ts';
import { NotationError, printable } from '../../../machine/chess/notationError.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import type { Terminal } from '../output/terminal.ts';

interface Inputs {
  readonly files: readonly string[];
  readonly first?: number;
  readonly engine?: string;
}

function unreadable(name: string, error: unknown): InputError {
  return new InputError(`Cannot read ${printable(name)}: ${describeSystemError(error)}.`, { cause: error });
}

/** A misspelt name should not wait for the files before it to be labelled. */
export function checkFiles(files: readonly string[]): void {
  if (files.length === 0) throw new InputError('Name the PGN or EPD files to learn from.');
  const named = files.filter((file) => file !== '-');
  if (files.length - named.length > 1) throw new InputError('Standard input ("-") can be named only once.');
  for (const file of named) {
    try {
      statSync(file);
    } catch (error) {
      throw unreadable(file, error);
    }
  }
}

export async function* examplesOf(
  { files, first, engine }: Inputs,
  terminal: Terminal,
): AsyncGenerator<Example> {
  let [games, positions] = [0, 0];
  for (const file of files) {
    const name = file === '-' ? '<stdin>' : file;
    const at = (message: string, line?: number): string => `${printable(name)}:${line}: ${message}.`;
    const positionsBefore = positions;
    try {
      const examples = readExamples(file === '-' ? terminal.input() : createReadStream(file), {
        hasEngine: engine !== undefined,
        nextGame: () => ++games,
        warn: (message, line) => terminal.warn(at(message, line)),
      });
      for await (const example of examples) {
        yield example;
        if (++positions === first) return;
      }
    } catch (error) {
      if (error instanceof NotationError) throw new InputError(at(error.message, error.line));
      throw error instanceof Error && 'code' in error ? unreadable(name, error) : error;
    }
    if (positions === positionsBefore) throw new InputError(`${printable(name)} holds no labelled position.`);
  }
}
