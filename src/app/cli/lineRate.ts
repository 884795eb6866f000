import { type LineRate, TICKS_A_BIT } from '../../compiler/hdl/parts/uart.ts';
import { DEFAULT_BAUD } from '../../machine/protocol/baud.ts';
import { InputError } from '../../platform/errors.ts';
import { grouped } from '../../platform/wording/numbers.ts';

const MAX_CLOCK_MHZ = 1000;
const MIN_BAUD = 300;

/** The rates of a `uart` top, from `--clock` and `--baud`. */
export function lineRateOf({
  clock,
  baud = DEFAULT_BAUD,
}: {
  readonly clock?: number;
  readonly baud?: number;
}): LineRate {
  if (clock === undefined) throw new InputError('The uart top needs --clock MHZ, the frequency of its clk.');
  if (clock > MAX_CLOCK_MHZ) throw new InputError(`--clock is in MHz, and at most ${MAX_CLOCK_MHZ}.`);
  if (baud < MIN_BAUD) throw new InputError(`--baud must be at least ${MIN_BAUD}.`);
  const clockHz = Math.round(clock * 1e6);
  if (clockHz >= TICKS_A_BIT * baud) return { clockHz, baud };
  throw new InputError(
    `A bit takes at least ${TICKS_A_BIT} cycles, so at ${clock} MHz --baud can be at most ${grouped(Math.floor(clockHz / TICKS_A_BIT))}.`,
  );
}
