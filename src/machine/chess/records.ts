/** The positions of games and lists, each with where it came from. */
import { printable } from '../../platform/wording/printable.ts';
import { type Entry, POSITION_LEFT_OUT } from './collection.ts';
import type { EpdLine, Goal, PerftCounts } from './epd.ts';
import { NotationError, type ReadingListener } from './notationError.ts';
import type { Game } from './pgnGame.ts';
import type { Position } from './position.ts';

/** One that was typed or generated has no file and no line. It has a goal or counts only if they were asked for. */
export interface PositionRecord extends Goal, PerftCounts {
  readonly position: Position;
  readonly id?: string;
  readonly file?: string;
  readonly line?: number;
}

/** Reads the part of a position's notes that a command needs: `goalOf` or `perftCountsOf`. */
export type NotesReader = (line: EpdLine) => Goal | PerftCounts;

function positionsOfGame({ number, start, line, plies }: Game): PositionRecord[] {
  const later = plies.map(({ position, line, text }, ply) => {
    const before = ply === 0 ? start : plies[ply - 1].position;
    const moveNumber = `${before.fullmoveNumber}${before.turn === 'white' ? '.' : '...'}`;
    return { position, line, id: `game ${number}, after ${moveNumber}${text}` };
  });
  return [{ position: start, line, id: `game ${number}, start` }, ...later];
}

/** A game gives its first position and the one after each move of its main line. */
export function recordsOf(
  entry: Entry,
  listener: ReadingListener,
  readNotes?: NotesReader,
): PositionRecord[] {
  if ('plies' in entry) return positionsOfGame(entry);
  const { position, id, line } = entry;
  try {
    return [{ position, id, line, ...readNotes?.(entry) }];
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    listener.skip(error.message, line, POSITION_LEFT_OUT);
    return [];
  }
}

/** `wac.epd:12 (WAC.012)`, or as much of it as is known. */
export function describeOrigin({ file, line, id }: Partial<PositionRecord>): string {
  const place = file === undefined ? undefined : `${file}:${line}`;
  return printable(place && id ? `${place} (${id})` : (place ?? id ?? 'the position'));
}
