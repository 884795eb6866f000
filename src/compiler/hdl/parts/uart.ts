/** A serial line of 8 data bits, no parity and one stop bit. Both directions share one tick. */
import { Bool } from '../bool.ts';
import { defineModule, type ModuleDefinition } from '../module.ts';
import { Bits, UInt } from '../numbers.ts';
import { pack } from '../operators.ts';
import type { Shape } from '../shape.ts';
import { fires, Stream } from './stream.ts';

/** Also the least number of clock cycles in a bit. */
export const TICKS_A_BIT = 8;
/** Rounding a step of this size changes the rate by at most 0.2%. */
const LEAST_STEP = 256;
const Octet = Bits(8);

export interface LineRate {
  readonly clockHz: number;
  readonly baud: number;
}

/** The width of an accumulator that is fine enough for this clock, and so for any slower one. */
export function phaseBitsFor({ clockHz, baud }: LineRate): number {
  return Math.ceil(Math.log2((LEAST_STEP * clockHz) / (TICKS_A_BIT * baud)));
}

/** What an accumulator of `phaseBits` must add in each cycle to overflow eight times a bit. */
export function stepFor({ clockHz, baud }: LineRate, phaseBits: number): number {
  if (baud > 0 && clockHz >= TICKS_A_BIT * baud) {
    return Math.round((2 ** phaseBits * TICKS_A_BIT * baud) / clockHz);
  }
  throw new RangeError(`${baud} baud needs a clock ${TICKS_A_BIT} times as fast, not ${clockHz} Hz.`);
}

export function baudGenerator(
  phaseBits: number,
): ModuleDefinition<{ step: Shape<UInt> }, { tick: typeof Bool }> {
  return defineModule('baud_generator', {
    doc: 'Ticks whenever its phase overflows, so the clock need not be a multiple of the baud rate.',
    inputs: { step: UInt(phaseBits + 1) },
    outputs: { tick: Bool },
    body(m, { step, tick }) {
      const phase = m.reg('phase', UInt(phaseBits + 1));
      const fraction = phase.truncate(phaseBits).extend(phaseBits + 1);
      phase.set(fraction.add(step));
      tick.set(phase.bit(phaseBits));
    },
  });
}

const START_BIT = 0;
const STOP_BIT = 9;

export const uartReceiver = defineModule('uart_receiver', {
  doc: `Samples each bit in its middle, and looks for the next start bit from the middle of the stop bit, which
    lets the sender be 2% fast or slow. A line cannot wait, so a byte is on offer for one cycle.`,
  inputs: { rx: Bool, tick: Bool },
  outputs: { bytes: Stream(Octet), lost: Bool },
  portDocs: { lost: 'A byte had no stop bit, or was not taken.' },
  body(m, { rx, tick, bytes, lost }) {
    const unsettled = m.reg('unsettled', Bool, { init: true, doc: 'The pin changes at any moment.' });
    const level = m.reg('level', Bool, { init: true });
    unsettled.set(rx);
    level.set(unsettled);

    const { receiving, ticks, offering } = m.regs({ receiving: Bool, ticks: UInt(7), offering: Bool });
    const { shifted } = m.regs({ shifted: Octet }, { reset: false });
    const { midBit, place } = m.name({
      midBit: tick.and(receiving, ticks.truncate(3).eq(TICKS_A_BIT / 2 - 1)),
      place: ticks.slice(3, 4),
    });
    const { stops, wasGlitch } = m.name({
      stops: midBit.and(place.eq(STOP_BIT)),
      wasGlitch: midBit.and(place.eq(START_BIT), level),
    });

    m.when(receiving.not(), () => ticks.set(0)).elseWhen(tick, () => ticks.set(ticks.add(1)));
    m.when(stops.or(wasGlitch), () => receiving.set(false)).elseWhen(tick.unless(level), () =>
      receiving.set(true),
    );
    m.when(midBit.unless(stops), () => shifted.set(Octet.from(pack([shifted.slice(1, 7), level]))));
    offering.set(stops.and(level));

    bytes.valid.set(offering);
    bytes.data.set(shifted);
    lost.set(stops.unless(level).or(offering.unless(bytes.ready)));
  },
});

export const uartTransmitter = defineModule('uart_transmitter', {
  doc: 'Sends bytes with no gap between them. A one follows the data through the shift register as the stop bit.',
  inputs: { bytes: Stream(Octet), tick: Bool },
  outputs: { tx: Bool, bitEnds: Bool },
  portDocs: { bitEnds: 'High once in the time of each bit, even on an idle line.' },
  body(m, { bytes, tick, tx, bitEnds }) {
    const { ticks, unsent } = m.regs({ ticks: UInt(3), unsent: UInt(9) });
    // An FPGA's registers power up at zero, which must be the idle line.
    const low = m.reg('low', Bool);
    m.when(tick, () => ticks.set(ticks.add(1)));
    bitEnds.set(tick.and(ticks.all()));

    const { idle } = m.name({ idle: unsent.eq(0) });
    bytes.ready.set(bitEnds.and(idle));
    m.when(fires(bytes), () => {
      low.set(true);
      unsent.set(UInt(9).from(pack([bytes.data, Bool.of(true)])));
    }).elseWhen(bitEnds, () => {
      low.set(unsent.bit(0).not().unless(idle));
      unsent.set(unsent.shr(1));
    });
    tx.set(low.not());
  },
});
