/** The figures and labels that several reports share. */
import { grouped } from '../../../host/verify/wording.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { printable } from '../../../machine/chess/notationError.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import type { Timing } from '../session.ts';

export function optional(count: number | null): string {
  return count === null ? '-' : grouped(count);
}

export function labelOf({ id, position }: PositionRecord): string {
  return id ? printable(id) : formatFen(position);
}

/** `1,200,000 cycles in 2.00 s (600,000 cycles/s)`. Without a clock, the rate is that of the work, if it is given. */
export function describeSpeed(
  cycles: number | null,
  { seconds }: Timing,
  work?: [count: number, unit: string],
): string {
  const time = `${seconds.toFixed(2)} s`;
  const rate = (count: number, unit: string): string => `(${grouped(Math.round(count / seconds))} ${unit}/s)`;
  if (cycles !== null) return `${grouped(cycles)} cycles in ${time} ${rate(cycles, 'cycles')}`;
  return work ? `${time} ${rate(...work)}` : time;
}
