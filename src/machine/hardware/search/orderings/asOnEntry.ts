import { Bool, mux, type Like, type ModuleBuilder, type Value } from '../../../../compiler/hdl/index.ts';
import { shapeOf } from '../../../../compiler/hdl/shape.ts';
import type { Step } from '../../../signals/moves.ts';

/**
 * What `live` was when this node was entered, given that only a node's descendants change it. A generator finds
 * its moves ahead of time, so an order that changed within a node would depend on its timing.
 */
export function asOnEntry<V extends Value>(m: ModuleBuilder, { start, make, unmake, ply }: Step, live: V): V {
  const { isNew } = m.regs({ isNew: Bool }, { reset: false });
  m.when(start.or(make, unmake), () => isNew.set(unmake.not()));
  const copies = m.memory('copies', shapeOf(live), 2 ** ply.width, { blockRam: true });
  m.when(make.and(isNew), () => copies.write(ply, live as Like<V>));
  // Leaving `make` out of the read spares synthesis the logic that would settle a collision.
  return mux<V>(isNew, live as Like<V>, copies.read('copy', ply.sub(1), unmake.unless(make)));
}
