/**
 * The positions that a command line names. Files are read twice: once to refuse a bad record before any work
 * is done and to size that work, and once as the work needs them. A pipe can only be read once.
 */
import { createReadStream, statSync } from 'node:fs';
import { parseEpd } from '../../machine/chess/epd.ts';
import { START_POSITION } from '../../machine/chess/fen.ts';
import { NotationError, printable } from '../../machine/chess/notationError.ts';
import { type PositionRecord, readRecords } from '../../machine/chess/records.ts';
import { InputError } from '../../platform/errors.ts';
import { describeSystemError } from '../../platform/files.ts';
import type { PositionOptions } from './command.ts';
import type { Terminal } from './output/terminal.ts';

type Records = AsyncIterable<PositionRecord> | Iterable<PositionRecord>;
type Warn = (message: string) => void;

export interface Positions {
  readonly records: Records;
  /** Null for a pipe that has not ended within `LOOK_AHEAD` positions. */
  readonly count: number | null;
}

/** One place that positions come from. */
export interface Source {
  readonly canBeReadTwice: boolean;
  /** If it is known without reading. */
  readonly count?: number;
  read(warn: Warn): Records;
}

const LOOK_AHEAD = 128;
const STANDARD_INPUT = '-';

export function listSource(records: readonly PositionRecord[]): Source {
  return { canBeReadTwice: true, read: () => records };
}

function fenSource(text: string, options: PositionOptions, terminal: Terminal): Source {
  try {
    return listSource([parseEpd(text, (message) => terminal.warn(`--fen: ${message}.`))]);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    const isCutShort = !/\s/.test(text) && /^[wb]$/.test(options.files.at(0) ?? '');
    throw new InputError(`--fen: ${error.message}.${isCutShort ? ' Put the whole FEN in quotes.' : ''}`);
  }
}

function unreadable(name: string, error: unknown): InputError {
  const hint = name.split('/').length === 8 ? ' A FEN goes after --fen.' : '';
  return new InputError(`Cannot read ${printable(name)}: ${describeSystemError(error)}.${hint}`, {
    cause: error,
  });
}

async function* readFile(
  file: string,
  open: () => AsyncIterable<Uint8Array>,
  warn: Warn,
): AsyncGenerator<PositionRecord> {
  const at = (message: string, line?: number): string => `${printable(file)}:${line}: ${message}.`;
  let isEmpty = true;
  try {
    for await (const record of readRecords(open(), (message, line) => warn(at(message, line)))) {
      isEmpty = false;
      yield { ...record, file };
    }
  } catch (error) {
    if (error instanceof NotationError) throw new InputError(at(error.message, error.line));
    throw error instanceof Error && 'code' in error ? unreadable(file, error) : error;
  }
  if (isEmpty) throw new InputError(`${printable(file)} holds no position.`);
}

function fileSource(path: string, terminal: Terminal): Source {
  if (path === STANDARD_INPUT) {
    return { canBeReadTwice: false, read: (warn) => readFile('<stdin>', () => terminal.input(), warn) };
  }
  try {
    const canBeReadTwice = statSync(path).isFile() && !path.startsWith('/dev/');
    return { canBeReadTwice, read: (warn) => readFile(path, () => createReadStream(path), warn) };
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The sources that the flags and arguments name, which may be none. */
export function namedSources(options: PositionOptions, terminal: Terminal): Source[] {
  const fens = (options.fen ?? []).map((text) => fenSource(text, options, terminal));
  if (options.files.filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new InputError('Standard input ("-") can be named only once.');
  }
  return [...fens, ...options.files.map((path) => fileSource(path, terminal))];
}

async function* readAll(
  sources: readonly Source[],
  limit: number,
  warn: Warn,
): AsyncGenerator<PositionRecord> {
  let count = 0;
  for (const source of sources) {
    for await (const record of source.read(warn)) {
      yield record;
      if (++count === limit) return;
    }
  }
}

async function countAll(sources: readonly Source[], limit: number, warn: Warn): Promise<number> {
  let count = 0;
  for (const source of sources) {
    if (source.count !== undefined) count += source.count;
    else if (count < limit) {
      const records = readAll([source], limit - count, warn);
      while (!(await records.next()).done) count++;
    }
  }
  return Math.min(count, limit);
}

async function lookAhead(rest: AsyncGenerator<PositionRecord>): Promise<Positions> {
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
  first: number | undefined,
  terminal: Terminal,
): Promise<Positions> {
  const limit = first ?? Infinity;
  const warn: Warn = (message) => terminal.warn(message);
  if (!sources.every(({ canBeReadTwice }) => canBeReadTwice)) return lookAhead(readAll(sources, limit, warn));
  terminal.progress.start('Reading the positions');
  const count = await countAll(sources, limit, warn);
  terminal.progress.stop();
  return { records: readAll(sources, limit, () => undefined), count };
}

/** For the commands that take the start position when they are given none. */
export function positionsOrStart(options: PositionOptions, terminal: Terminal): Promise<Positions> {
  const named = namedSources(options, terminal);
  const start = listSource([{ id: 'start position', position: START_POSITION }]);
  return openPositions(named.length > 0 ? named : [start], options.first, terminal);
}
