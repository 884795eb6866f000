import { describe, expect, test } from 'vitest';
import { phaseBitsFor, stepFor } from '../../../../src/compiler/hdl/parts/uart.ts';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { behindUart } from '../../../../src/machine/hardware/tops/boardUart.ts';
import { echoCore } from '../../../support/echoCore.ts';
import { bytesOn, levelsOf } from '../../../support/serialLine.ts';

const BYTES = [
  0x00,
  0xff,
  0x55,
  0xaa,
  0x80,
  0x01,
  0x7f,
  0xfe,
  ...Array.from({ length: 24 }, (_, i) => (i * 73) % 256),
];
const BAUD = 1_000_000;

/** Plays levels, each for `cyclesABit`, and then an idle line for `idleBits`. */
async function play(
  clockHz: number,
  levels: readonly boolean[],
  cyclesABit: number,
  idleBits = 40,
  baud = BAUD,
) {
  const sim = await simulate(behindUart(echoCore, { clockHz, baud }));
  const seen = {
    tx: [] as boolean[],
    error: [] as boolean[],
    activity: [] as boolean[],
    heartbeat: [] as boolean[],
  };
  for (let cycle = -5; cycle < (levels.length + idleBits) * cyclesABit; cycle++) {
    sim.poke({ rx: levels[Math.floor(cycle / cyclesABit)] ?? true });
    sim.step();
    for (const pin of ['tx', 'error', 'activity', 'heartbeat'] as const) seen[pin].push(sim.peek(pin));
  }
  return seen;
}

describe('the UART', () => {
  const cases = [8, 8.1, 8.9, 11.7, 15.9, 26.25].flatMap((ratio) =>
    [0.98, 1.02].map((skew) => [ratio, skew]),
  );
  test.each(cases)('at %f cycles a bit, talks with a host at %f of its rate', async (ratio, skew) => {
    const { tx, error, activity } = await play(ratio * BAUD, levelsOf(BYTES), ratio / skew);
    expect(bytesOn(tx, ratio / skew)).toEqual(BYTES.map((byte) => 255 - byte));
    expect([error.includes(true), activity.includes(true)]).toEqual([false, true]);
  });

  test('ignores a glitch', async () => {
    const { tx, error, activity } = await play(16 * BAUD, [false], 4, 100);
    expect([tx.includes(false), error.includes(true), activity.includes(true)]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('drops a byte with no stop bit, lights the error lamp for a while, and goes on', async () => {
    const broken = [...levelsOf([0x12]).slice(0, 9), false, ...Array<boolean>(12).fill(true)];
    const { tx, error } = await play(8 * 256, [...broken, ...levelsOf([0x34])], 8, 100, 256);
    expect(bytesOn(tx, 8).at(-1)).toBe(255 - 0x34);
    expect(bytesOn(tx, 8)).not.toContain(255 - 0x12);
    expect([error.includes(true), error.at(-1)]).toEqual([true, false]);
  });

  test('blinks once a second', async () => {
    const { heartbeat } = await play(8 * 256, [], 8, 600, 256);
    const rises = heartbeat.flatMap((lit, cycle) => (lit && !heartbeat[cycle - 1] ? [cycle] : []));
    expect(rises[1] - rises[0]).toBe(8 * 256);
  });

  test('makes any rate within 0.2%, and refuses a clock that is too slow', () => {
    for (const baud of [300, 9600, 115_200, 921_600, 3_000_000]) {
      for (const clockHz of [24e6, 25.125e6, 37.5e6, 100e6]) {
        const bits = phaseBitsFor({ clockHz, baud });
        const made = (stepFor({ clockHz, baud }, bits) * clockHz) / 2 ** bits / 8;
        expect(Math.abs(made / baud - 1)).toBeLessThan(0.002);
      }
    }
    expect(() => behindUart(echoCore, { clockHz: 7e6, baud: BAUD })).toThrow('needs a clock 8 times as fast');
  });
});
