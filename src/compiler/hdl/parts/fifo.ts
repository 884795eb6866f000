import { Bool } from '../bool.ts';
import { defineModule, type ModuleDefinition } from '../module.ts';
import { UInt } from '../numbers.ts';
import { assign, type Like, type Shape, type Value } from '../shape.ts';
import { fires, Stream } from './stream.ts';

export type Fifo<V extends Value> = ModuleDefinition<
  { incoming: Shape<Stream<V>> },
  { outgoing: Shape<Stream<V>> }
>;

/** A queue in block RAM. It holds 2^`addressBits` items, and one more that is on offer. */
export function fifo<V extends Value>(item: Shape<V>, addressBits: number): Fifo<V> {
  const depth = 2 ** addressBits;
  // One bit more than an address tells a full queue from an empty one.
  const Pointer = UInt(addressBits + 1);
  return defineModule('fifo', {
    doc: `A queue of ${depth} items in block RAM. An item is on offer two cycles after it came.`,
    inputs: { incoming: Stream(item) },
    outputs: { outgoing: Stream(item) },
    body(m, { incoming, outgoing }) {
      const items = m.memory('items', item, depth, { blockRam: true });
      const { written, taken, offering } = m.regs({ written: Pointer, taken: Pointer, offering: Bool });
      const { full, empty } = m.name({ full: written.xor(taken).eq(depth), empty: written.eq(taken) });

      incoming.ready.set(full.not());
      m.when(fires(incoming), () => {
        items.write(written.truncate(addressBits), incoming.data as Like<V>);
        written.set(written.add(1));
      });

      const { fetches } = m.name({ fetches: offering.not().or(outgoing.ready).unless(empty) });
      m.when(fetches, () => taken.set(taken.add(1)));
      offering.set(fetches.or(offering.unless(outgoing.ready)));
      outgoing.valid.set(offering);
      assign(outgoing.data, items.read('head', taken.truncate(addressBits), fetches));
    },
  });
}
