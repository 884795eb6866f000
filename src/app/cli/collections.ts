/** The files of games and positions that a command names: opened, unpacked and read in one way for every command. */
import { createReadStream, statSync } from 'node:fs';
import { type Entry, readEntries } from '../../machine/chess/collection.ts';
import { NotationError, type ReadingListener } from '../../machine/chess/notationError.ts';
import { unpacked } from '../../platform/compression.ts';
import { InputError } from '../../platform/errors.ts';
import { describeSystemError } from '../../platform/files.ts';
import { decoded } from '../../platform/text.ts';
import { counted } from '../../platform/wording/numbers.ts';
import { printable } from '../../platform/wording/printable.ts';
import { type ReadingOptions, STANDARD_INPUT } from './command.ts';
import type { Terminal } from './output/terminal.ts';

/** What a command takes from each game or position. */
export interface Extraction<Item> {
  /** For a file that has none of them. */
  readonly noun: string;
  take(entry: Entry, listener: ReadingListener): readonly Item[];
}

/** Small, since the encoding is judged from one chunk, at a cost that grows with it. */
const CHUNK_BYTES = 16_384;

function unreadable(name: string, cause: unknown): InputError {
  const hint = name.split('/').length === 8 ? ' A FEN goes after --fen.' : '';
  return new InputError(`Cannot read ${printable(name)}: ${describeSystemError(cause)}.${hint}`, { cause });
}

export function nameOfFile(path: string): string {
  return path === STANDARD_INPUT ? '<stdin>' : path;
}

/** Checks that the file is there. A pipe can be read only once. */
export function canBeReadTwice(path: string): boolean {
  try {
    return path !== STANDARD_INPUT && statSync(path).isFile() && !path.startsWith('/dev/');
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** So that a misspelt name does not wait for the work on the files before it. */
export function checkFiles(paths: readonly string[]): void {
  if (paths.filter((path) => path === STANDARD_INPUT).length > 1)
    throw new InputError('Standard input ("-") can be named only once.');
  paths.forEach(canBeReadTwice);
}

/** A line for a report, if any record was skipped. */
export function describeSkipped(skipped: number): string[] {
  if (skipped === 0) return [];
  return [`Skipped ${counted(skipped, 'record')}, whole or in part; the warnings say why.`];
}

export class CollectionReader {
  /** The records that were left out or cut short so far. */
  skipped = 0;

  constructor(
    private readonly terminal: Terminal,
    private readonly options: ReadingOptions,
    private readonly warn: (message: string) => void = (message) => terminal.warn(message),
  ) {}

  /** For the second time through, which should neither warn nor count again. */
  quiet(): CollectionReader {
    return new CollectionReader(this.terminal, this.options, () => undefined);
  }

  /** @throws InputError with the file, the line and the cause; and for a file with nothing usable. */
  async *read<Item>(path: string, extraction: Extraction<Item>): AsyncGenerator<Item> {
    const name = printable(nameOfFile(path));
    const at = (message: string, line?: number): string => `${name}:${line}: ${message}.`;
    let firstSkipped: string | undefined;
    let isEmpty = true;
    const listener: ReadingListener = {
      warn: (message, line) => this.warn(at(message, line)),
      skip: (cause, line, outcome) => {
        if (this.options.strict) throw new InputError(at(cause, line));
        this.skipped++;
        firstSkipped ??= at(cause, line);
        this.warn(at(`${cause}; ${outcome}`, line));
      },
    };
    try {
      for await (const entry of readEntries(this.textOf(path), listener)) {
        for (const item of extraction.take(entry, listener)) {
          isEmpty = false;
          yield item;
        }
      }
    } catch (error) {
      throw error instanceof NotationError ? new InputError(at(error.message, error.line)) : error;
    }
    if (!isEmpty) return;
    const { noun } = extraction;
    throw new InputError(
      firstSkipped ? `${name} holds no usable ${noun}. ${firstSkipped}` : `${name} holds no ${noun}.`,
    );
  }

  private async *textOf(path: string): AsyncGenerator<string> {
    try {
      const isPiped = path === STANDARD_INPUT;
      yield* decoded(
        unpacked(isPiped ? this.terminal.input() : createReadStream(path, { highWaterMark: CHUNK_BYTES })),
      );
    } catch (error) {
      throw unreadable(nameOfFile(path), error);
    }
  }
}
