import { Bool } from '../bool.ts';
import type { Shape, Value } from '../shape.ts';
import { flipped, Struct } from '../struct.ts';

type StreamFields<V extends Value> = { valid: Shape<Bool>; data: Shape<V>; ready: Shape<Bool> };

/**
 * Data with a ready/valid handshake: it moves at an edge where both hold. `sink.set(source)` connects two
 * streams, with `ready` going the other way.
 */
export type Stream<V extends Value> = Struct<StreamFields<V>>;
export function Stream<V extends Value>(data: Shape<V>): Shape<Stream<V>> {
  return Struct({ valid: Bool, data, ready: flipped(Bool) });
}

/** The stream's data moves in this cycle. */
export function fires(stream: { readonly valid: Bool; readonly ready: Bool }): Bool {
  return stream.valid.and(stream.ready);
}
