import { createReadStream, statSync } from 'node:fs';
import { BookBuilder, type BookRules } from '../../../host/engine/book/builder.ts';
import { packEntries } from '../../../host/engine/book/format.ts';
import { readOpenings } from '../../../host/engine/book/openings.ts';
import { counted } from '../../../host/verify/wording.ts';
import { NotationError, printable } from '../../../machine/chess/notationError.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError, writeWholeFile } from '../../../platform/files.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { probeBook, type ProbeOptions } from './bookProbe.ts';

export interface BookOptions extends GlobalOptions, BookRules, ProbeOptions {
  readonly files: readonly string[];
  readonly out?: string;
  readonly probe?: string;
}

/** Gives the number of games. */
async function addFile(builder: BookBuilder, path: string, terminal: Terminal): Promise<number> {
  const name = path === '-' ? '<stdin>' : printable(path);
  const warn = (message: string, line: number): void => terminal.warn(`${name}:${line}: ${message}.`);
  let games = 0;
  try {
    const chunks = path === '-' ? terminal.input() : createReadStream(path);
    for await (const game of readOpenings(chunks, /\.pgn$/i.test(path), warn)) {
      builder.add(game);
      terminal.progress.advance();
      games++;
    }
  } catch (error) {
    if (error instanceof NotationError) throw new InputError(`${name}:${error.line}: ${error.message}.`);
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new InputError(`Cannot read ${name}: ${describeSystemError(error)}.`);
  }
  if (games === 0) throw new InputError(`${name} holds no game.`);
  return games;
}

/** The same for every name of one file; null if there is no such file. */
function identityOf(path: string): string | null {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return null;
  }
}

async function buildBook(options: BookOptions, out: string, terminal: Terminal): Promise<void> {
  const target = identityOf(out);
  if (target !== null && options.files.some((path) => identityOf(path) === target)) {
    throw new InputError(`--out ${printable(out)} is one of the files to read, and would be lost.`);
  }
  const builder = new BookBuilder(options);
  let games = 0;
  terminal.progress.start('Reading games', null);
  for (const path of options.files) games += await addFile(builder, path, terminal);
  terminal.progress.stop();
  const entries = builder.entries();
  if (entries.length === 0) {
    throw new InputError(
      `The book would be empty: no move of the ${counted(games, 'game')} passes --min-games, --weight and --side.`,
    );
  }
  writeWholeFile(out, packEntries(entries));
  const positions = entries.filter(({ key }, at) => at === 0 || key !== entries[at - 1].key).length;
  if (options.json) return printJson(terminal, { file: out, games, positions, entries: entries.length });
  terminal.print(
    `Wrote ${printable(out)}: ${counted(entries.length, 'move')} for ${counted(positions, 'position')}, ` +
      `from the first ${counted(options.maxPlies, 'ply', 'plies')} of ${counted(games, 'game')}.`,
  );
}

export async function run(options: BookOptions, terminal: Terminal): Promise<Outcome> {
  const { files, out, probe, fen, moves } = options;
  if (probe !== undefined) {
    if (files.length > 0) throw new InputError('--probe reads no games. Put --fen and --moves in quotes.');
    await probeBook(probe, options, terminal);
  } else if (fen !== undefined || moves !== undefined) {
    throw new InputError('--fen and --moves need --probe BOOK.');
  } else if (files.length === 0 || out === undefined) {
    throw new InputError(
      'book needs FILES and --out FILE to build a book, or --probe BOOK to look into one.',
    );
  } else await buildBook(options, out, terminal);
  return 'passed';
}
