/** How reports name positions, moves, counts and scores. */
import { printable } from '../../machine/chess/notationError.ts';
import type { Position, UciMove } from '../../machine/chess/position.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import { uciToSan } from '../../machine/chess/san.ts';
import { INFINITE_SCORE, MATE, MAX_STATIC_SCORE } from '../../machine/protocol/jobs.ts';

const grouping = new Intl.NumberFormat('en-US');

export function grouped(count: number): string {
  return Number.isNaN(count) ? 'uncounted' : grouping.format(count);
}

/** `1 node`, `2,000 nodes`. */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : String(value);
}

/** A search's score as reports give it. Both are null if the search stopped before it had one. */
export interface Outlook {
  readonly score: number | null;
  /** In moves: negative when being mated, and 0 when mated already. */
  readonly mate: number | null;
}

export function outlookOf(score: number): Outlook {
  if (Math.abs(score) <= MAX_STATIC_SCORE) return { score, mate: null };
  if (Math.abs(score) === INFINITE_SCORE) return { score: null, mate: null };
  const moves = Math.ceil((MATE - Math.abs(score)) / 2);
  return { score: null, mate: score > 0 ? moves : 0 - moves };
}

export function describeScore(score: number): string {
  const outlook = outlookOf(score);
  if (outlook.mate === null) return outlook.score === null ? 'no score' : signed(score);
  if (outlook.mate === 0) return 'mated';
  return outlook.mate > 0 ? `mate in ${outlook.mate}` : `mated in ${-outlook.mate}`;
}

/** `Nf3 (g1f3)`, or only the squares of a move that is not legal. */
export function describeMove(position: Position, move: UciMove | null): string {
  if (move === null) return 'none';
  const san = uciToSan(position, move);
  return san === move ? move : `${san} (${move})`;
}

/** `wac.epd:12 (WAC.012)`, or as much of it as is known. */
export function describeOrigin({ file, line, id }: Partial<PositionRecord>): string {
  const place = file === undefined ? undefined : `${file}:${line}`;
  return printable(place && id ? `${place} (${id})` : (place ?? id ?? 'the position'));
}
