import type { Like, ModuleBuilder, Value } from '../../compiler/hdl/index.ts';
import { mux } from '../../compiler/hdl/index.ts';
import { shapeOf } from '../../compiler/hdl/shape.ts';
import type { Step } from '../parts/shapes.ts';

/**
 * A stack in block RAM that follows the search: `entry` is kept at each make. Gives the parent's entry, which is there
 * straight after an unmake, but only from the second cycle after a make.
 *
 * Whether to unmake is known late in a cycle, so it only enables the read, and has no part in its address.
 */
export function plyStack<V extends Value>(
  m: ModuleBuilder,
  name: string,
  entry: V,
  { make, unmake, ply }: Step,
): V {
  const memory = m.memory(name, shapeOf(entry), 2 ** ply.width, { blockRam: true });
  m.when(make, () => memory.write(ply, entry as Like<V>));
  const isNew = m.delay(`${name}_pushed`, make);
  const parent = ply.sub(1);
  // Never reading during a write spares synthesis the logic that would settle a collision.
  return memory.read(`${name}_top`, mux(isNew, parent, parent.sub(1)), isNew.or(unmake).unless(make));
}
