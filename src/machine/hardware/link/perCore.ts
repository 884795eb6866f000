/** What the modules between one link and several cores have in common. */
import { bitsFor, mux, recordOf, Struct, UInt, type Shape, type Value } from '../../../compiler/hdl/index.ts';

/** The number of a core, from 0. With one core it has no bits. */
export function CoreNumber(cores: number): Shape<UInt> {
  return UInt(bitsFor(cores - 1));
}

/** Round and round. */
export function coreAfter(number: UInt, cores: number): UInt {
  return mux(number.eq(cores - 1), CoreNumber(cores).zero, number.add(1));
}

/** A port with the fields `core0`, `core1` and so on. Unlike a `Vec`, it can hold streams. */
export type PerCore<V extends Value> = Struct<Record<string, Shape<V>>>;
export function PerCore<V extends Value>(cores: number, shape: Shape<V>): Shape<PerCore<V>> {
  const names = Array.from({ length: cores }, (_, number) => `core${number}`);
  return Struct(recordOf(names, () => shape));
}

/** Its fields, in order. */
export function eachCore<V extends Value>(port: PerCore<V>): V[] {
  return Object.values<V>(port);
}
