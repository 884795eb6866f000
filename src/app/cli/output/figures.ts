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

/** `1,200,000 cycles in 2.00 s`, or only the time where there is no clock. */
export function describeTime(cycles: number | null, { seconds }: Timing): string {
  return `${cycles === null ? '' : `${grouped(cycles)} cycles in `}${seconds.toFixed(2)} s`;
}

/** The time with a rate: of cycles, or of the work where there is no clock. */
export function describeSpeed(cycles: number | null, timing: Timing, work: number, unit: string): string {
  const rate = grouped(Math.round((cycles ?? work) / timing.seconds));
  return `${describeTime(cycles, timing)} (${rate} ${cycles === null ? unit : 'cycles'}/s)`;
}
