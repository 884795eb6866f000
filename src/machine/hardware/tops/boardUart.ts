/** All of a board's circuit that belongs to no vendor, and so can be simulated. */
import { Bool, defineModule, type ModuleDefinition, type Shape, UInt } from '../../../compiler/hdl/index.ts';
import { fifo } from '../../../compiler/hdl/parts/fifo.ts';
import {
  baudGenerator,
  type LineRate,
  phaseBitsFor,
  stepFor,
  uartReceiver,
  uartTransmitter,
} from '../../../compiler/hdl/parts/uart.ts';
import type { Design } from '../../design/design.ts';
import { type Core, core } from '../core.ts';
import { Byte } from '../link/bytes.ts';

/** 64 bytes hold any reply to a search, so the next search runs while that reply is on the line. */
const REPLY_QUEUE_BITS = 6;
/** A flash lasts an eighth to a quarter of a heartbeat. */
const FLASH_BITS = 3;

export const BAUD_STEP_MODULE = 'baud_step';

export interface UartOptions extends LineRate {
  /** The width of the baud generator; by default, what the clock needs. */
  readonly phaseBits?: number;
}

export const UART_INPUTS = { rx: Bool };
export const UART_OUTPUTS = { tx: Bool, heartbeat: Bool, activity: Bool, error: Bool };
export type UartCore = ModuleDefinition<typeof UART_INPUTS, typeof UART_OUTPUTS>;

function baudStep(
  step: number,
  phaseBits: number,
): ModuleDefinition<Record<never, never>, { step: Shape<UInt> }> {
  return defineModule(BAUD_STEP_MODULE, {
    doc: "The one constant that depends on the clock's frequency, alone in its module.",
    inputs: {},
    outputs: { step: UInt(phaseBits + 1) },
    body: (_, io) => io.step.set(step),
  });
}

const lightInputs = { bitEnds: Bool, traffic: Bool, lost: Bool };
const lightOutputs = { heartbeat: Bool, activity: Bool, error: Bool };

function statusLights(baud: number): ModuleDefinition<typeof lightInputs, typeof lightOutputs> {
  const width = Math.max(Math.round(Math.log2(baud)), FLASH_BITS + 1);
  return defineModule('status_lights', {
    doc: `The heartbeat blinks about once a second. It counts the line's bits, which takes fewer registers than
      counting cycles. The other lights stay on long enough to be seen.`,
    inputs: lightInputs,
    outputs: lightOutputs,
    body(m, io) {
      const bits = m.reg('bits', UInt(width));
      m.when(io.bitEnds, () => bits.set(bits.add(1)));
      io.heartbeat.set(bits.bit(width - 1));

      const pace = bits.bit(width - 1 - FLASH_BITS);
      const { fades } = m.name({ fades: pace.unless(m.delay('lastPace', pace)) });
      for (const [light, cause] of [
        ['activity', io.traffic],
        ['error', io.lost],
      ] as const) {
        const [fresh, lit] = [m.reg(`${light}_fresh`, Bool), m.reg(`${light}_lit`, Bool)];
        fresh.set(cause.or(fresh.unless(fades)));
        lit.set(fresh.or(lit.unless(fades)));
        io[light].set(lit);
      }
    },
  });
}

/** Any circuit with the core's ports, behind a serial line. */
export function behindUart(machine: Core, options: UartOptions): UartCore {
  const { baud, phaseBits = phaseBitsFor(options) } = options;
  const constant = baudStep(stepFor(options, phaseBits), phaseBits);
  return defineModule('uart_core', {
    doc: `The core behind a serial line at ${baud} baud. Requests need no queue here: the core's own buffer takes
      a byte in any cycle, for as long as the host keeps to the size that hello gives.`,
    inputs: UART_INPUTS,
    outputs: UART_OUTPUTS,
    portDocs: { error: 'A byte was lost: the baud rate is wrong, or the host overfilled the buffer.' },
    body(m, io) {
      const { step } = m.instance(BAUD_STEP_MODULE, constant);
      const { tick } = m.instance('baud_generator', baudGenerator(phaseBits), { step });
      const { bytes: requests, lost } = m.instance('uart_receiver', uartReceiver, { rx: io.rx, tick });

      const { s_axis, m_axis } = m.instance('core', machine);
      s_axis.tdata.set(requests.data);
      s_axis.tvalid.set(requests.valid);
      requests.ready.set(s_axis.tready);

      const { incoming, outgoing } = m.instance('replies', fifo(Byte, REPLY_QUEUE_BITS));
      incoming.data.set(m_axis.tdata);
      incoming.valid.set(m_axis.tvalid);
      m_axis.tready.set(incoming.ready);
      const { tx, bitEnds } = m.instance('uart_transmitter', uartTransmitter, { bytes: outgoing, tick });
      io.tx.set(tx);

      const traffic = requests.valid.or(outgoing.valid);
      const lights = m.instance('lights', statusLights(baud), { bitEnds, traffic, lost });
      io.heartbeat.set(lights.heartbeat);
      io.activity.set(lights.activity);
      io.error.set(lights.error);
    },
  });
}

/** @throws RangeError if the clock is less than eight times the baud rate. */
export function uartCore(design: Design, options: UartOptions): UartCore {
  return behindUart(core(design), options);
}
