import { BookBuilder, type BookRules, BUILT_BOOK } from '../../../host/engine/book/builder.ts';
import { packEntries } from '../../../host/engine/book/format.ts';
import type { Entry } from '../../../machine/chess/collection.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import type { Game } from '../../../machine/chess/pgnGame.ts';
import { InputError } from '../../../platform/errors.ts';
import type { OutputFile, Outputs } from '../../../platform/outputs.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { checkFiles, CollectionReader, describeSkipped } from '../collections.ts';
import type { GlobalOptions, Outcome, ReadingOptions } from '../command.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { probeBook, type ProbeOptions } from './bookProbe.ts';

export interface BookOptions extends GlobalOptions, BookRules, ProbeOptions, ReadingOptions {
  readonly files: readonly string[];
  readonly out?: string;
  readonly probe?: string;
}

function gamesOf(entry: Entry): Game[] {
  if ('plies' in entry) return [entry];
  throw new NotationError('this is a position with no moves, and a book is made of games', entry.line);
}

async function buildBook(options: BookOptions, out: OutputFile, terminal: Terminal): Promise<void> {
  checkFiles(options.files);
  const [builder, reader] = [new BookBuilder(options), new CollectionReader(terminal, options)];
  let games = 0;
  terminal.progress.start('Reading games', null);
  for (const path of options.files) {
    for await (const game of reader.read(path, { noun: 'game', take: gamesOf })) {
      builder.add(game);
      terminal.progress.advance();
      games++;
    }
  }
  terminal.progress.stop();
  const entries = builder.entries();
  if (entries.length === 0) {
    throw new InputError(
      `The book would be empty: no move of the ${counted(games, 'game')} passes --min-games, --weight and --side.`,
    );
  }
  out.write(packEntries(entries));
  const positions = entries.filter(({ key }, at) => at === 0 || key !== entries[at - 1].key).length;
  const { skipped } = reader;
  if (options.json)
    return printJson(terminal, { file: out.path, games, skipped, positions, entries: entries.length });
  terminal.print(
    ...describeSkipped(skipped),
    `Wrote ${printable(out.path)}: ${counted(entries.length, 'move')} for ${counted(positions, 'position')}, ` +
      `from the first ${counted(options.maxPlies, 'ply', 'plies')} of ${counted(games, 'game')}.`,
  );
}

export async function run(options: BookOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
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
  } else await buildBook(options, outputs.claim(out, BUILT_BOOK), terminal);
  return 'passed';
}
