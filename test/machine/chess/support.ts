import { expect } from 'vitest';
import { readEntries } from '../../../src/machine/chess/collection.ts';
import { formatFen } from '../../../src/machine/chess/fen.ts';
import { NotationError, type ReadingListener } from '../../../src/machine/chess/notationError.ts';
import { type NotesReader, recordsOf as recordsOfEntry } from '../../../src/machine/chess/records.ts';
import { unpacked } from '../../../src/platform/compression.ts';
import { type Chunks, decoded } from '../../../src/platform/text.ts';

/** Refuses what it would skip, as `--strict` does. */
export const STRICT: ReadingListener = {
  warn: () => undefined,
  skip(cause, line) {
    throw new NotationError(cause, line);
  },
};

export function noting(notes: string[]): ReadingListener {
  return {
    warn: (message, line) => notes.push(`${line}: ${message}`),
    skip: (cause, line, outcome) => notes.push(`${line}: ${cause}; ${outcome}`),
  };
}

export async function entriesOf(content: string | Chunks, listener = STRICT) {
  const entries = [];
  const text = typeof content === 'string' ? [content] : decoded(unpacked(content));
  for await (const entry of readEntries(text, listener)) entries.push(entry);
  return entries;
}

export async function gamesOf(content: string | Chunks, listener = STRICT) {
  return (await entriesOf(content, listener)).filter((entry) => 'plies' in entry);
}

export async function recordsOf(content: string | Chunks, listener = STRICT, readNotes?: NotesReader) {
  return (await entriesOf(content, listener)).flatMap((entry) => recordsOfEntry(entry, listener, readNotes));
}

export async function fensOf(content: string | Chunks, listener = STRICT) {
  return (await recordsOf(content, listener)).map(({ position }) => formatFen(position));
}

/** What a rejected read should match. */
export function refusal(line: number, cause: string) {
  return { name: 'NotationError', line, message: expect.stringContaining(cause) };
}
