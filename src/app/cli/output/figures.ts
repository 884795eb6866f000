/** The figures and labels that several reports share. */
import { formatFen } from '../../../machine/chess/fen.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import { printable } from '../../../platform/wording/printable.ts';
import type { Timing } from '../session.ts';
import type { Terminal } from './terminal.ts';

export function optional(count: number | null): string {
  return count === null ? '-' : grouped(count);
}

export function warnOfOverflow(cycles: number | null, terminal: Terminal): void {
  if (Number.isNaN(cycles))
    terminal.warn(
      "The core's count of cycles overflowed, so it is left out. Raise search.counterBits in the design.",
    );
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
  const [amount, what] = cycles === null || Number.isNaN(cycles) ? [work, unit] : [cycles, 'cycles'];
  return `${describeTime(cycles, timing)} (${grouped(Math.round(amount / timing.seconds))} ${what}/s)`;
}
