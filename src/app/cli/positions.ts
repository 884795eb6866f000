/**
 * The positions that a command line names. Files are read twice: once to find their faults before any work
 * is done and to size that work, and once as the work needs them. A pipe can only be read once.
 */
import { parseEpd } from '../../machine/chess/epd.ts';
import { START_POSITION } from '../../machine/chess/fen.ts';
import { NotationError } from '../../machine/chess/notationError.ts';
import { type NotesReader, type PositionRecord, recordsOf } from '../../machine/chess/records.ts';
import { InputError } from '../../platform/errors.ts';
import { canBeReadTwice, checkFiles, CollectionReader, nameOfFile } from './collections.ts';
import type { PositionOptions } from './command.ts';
import type { Terminal } from './output/terminal.ts';

type Records = AsyncIterable<PositionRecord> | Iterable<PositionRecord>;

export interface Positions {
  readonly records: Records;
  /** Null for a pipe that has not ended within `LOOK_AHEAD` positions. */
  readonly count: number | null;
  /** The records that were left out or cut short. For a pipe it is complete only when `records` has ended. */
  readonly skipped: () => number;
}

/** One place that positions come from. */
export interface Source {
  readonly canBeReadTwice: boolean;
  /** If it is known without reading. */
  readonly count?: number;
  read(reader: CollectionReader): Records;
}

const LOOK_AHEAD = 128;

export function listSource(records: readonly PositionRecord[]): Source {
  return { canBeReadTwice: true, read: () => records };
}

function fenSource(
  text: string,
  options: PositionOptions,
  terminal: Terminal,
  readNotes?: NotesReader,
): Source {
  try {
    const line = parseEpd(text, (message) => terminal.warn(`--fen: ${message}.`));
    return listSource([{ position: line.position, id: line.id, ...readNotes?.(line) }]);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    const isCutShort = !/\s/.test(text) && /^[wb]$/.test(options.files.at(0) ?? '');
    throw new InputError(`--fen: ${error.message}.${isCutShort ? ' Put the whole FEN in quotes.' : ''}`);
  }
}

function fileSource(path: string, readNotes?: NotesReader): Source {
  const file = nameOfFile(path);
  return {
    canBeReadTwice: canBeReadTwice(path),
    read: (reader) =>
      reader.read(path, {
        noun: 'position',
        take: (entry, listener) =>
          recordsOf(entry, listener, readNotes).map((record) => ({ file, ...record })),
      }),
  };
}

/** The sources that the flags and arguments name, which may be none. */
export function namedSources(
  options: PositionOptions,
  terminal: Terminal,
  readNotes?: NotesReader,
): Source[] {
  const fens = (options.fen ?? []).map((text) => fenSource(text, options, terminal, readNotes));
  checkFiles(options.files);
  return [...fens, ...options.files.map((path) => fileSource(path, readNotes))];
}

async function* readAll(
  sources: readonly Source[],
  limit: number,
  reader: CollectionReader,
): AsyncGenerator<PositionRecord> {
  let count = 0;
  for (const source of sources) {
    for await (const record of source.read(reader)) {
      yield record;
      if (++count === limit) return;
    }
  }
}

async function countAll(
  sources: readonly Source[],
  limit: number,
  reader: CollectionReader,
): Promise<number> {
  let count = 0;
  for (const source of sources) {
    if (source.count !== undefined) count += source.count;
    else if (count < limit) {
      const records = readAll([source], limit - count, reader);
      while (!(await records.next()).done) count++;
    }
  }
  return Math.min(count, limit);
}

async function lookAhead(rest: AsyncGenerator<PositionRecord>): Promise<Omit<Positions, 'skipped'>> {
  const head: PositionRecord[] = [];
  while (head.length < LOOK_AHEAD) {
    const next = await rest.next();
    if (next.done) return { records: head, count: head.length };
    head.push(next.value);
  }
  async function* records(): AsyncGenerator<PositionRecord> {
    yield* head;
    yield* rest;
  }
  return { records: records(), count: null };
}

export async function openPositions(
  sources: readonly Source[],
  options: PositionOptions,
  terminal: Terminal,
  reader: CollectionReader = new CollectionReader(terminal, options),
): Promise<Positions> {
  const limit = options.first ?? Infinity;
  const skipped = (): number => reader.skipped;
  if (!sources.every((source) => source.canBeReadTwice))
    return { ...(await lookAhead(readAll(sources, limit, reader))), skipped };
  terminal.progress.start('Reading the positions');
  const count = await countAll(sources, limit, reader);
  terminal.progress.stop();
  return { records: readAll(sources, limit, reader.quiet()), count, skipped };
}

/** For the commands that take the start position when they are given none. */
export function positionsOrStart(
  options: PositionOptions,
  terminal: Terminal,
  readNotes?: NotesReader,
): Promise<Positions> {
  const named = namedSources(options, terminal, readNotes);
  const start = listSource([{ id: 'start position', position: START_POSITION }]);
  return openPositions(named.length > 0 ? named : [start], options, terminal);
}
