import type { Bits } from '../numbers.ts';
import { mux } from '../operators.ts';
import { shapeOf } from '../shape.ts';

/** A reflected CRC after one more word of data. It is linear, so each changed bit flips a fixed pattern. */
export function crcStep<W extends number>(crc: Bits<W>, data: Bits, polynomial: number | bigint): Bits<W> {
  const patternOf = (bit: number): bigint => {
    let pattern = 1n << BigInt(bit);
    for (let step = 0; step < data.width; step++)
      pattern = (pattern >> 1n) ^ ((pattern & 1n) * BigInt(polynomial));
    return pattern;
  };
  const shape = shapeOf(crc);
  return data
    .xor(crc.truncate(data.width))
    .bits()
    .reduce((next, changed, bit) => next.xor(mux(changed, shape.of(patternOf(bit)), 0)), crc.shr(data.width));
}
