import type { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import type { UInt } from '../numbers.ts';
import { mux } from '../operators.ts';
import { shapeOf, type Like, type Value } from '../shape.ts';

export interface StackControl {
  /** Never in the same cycle as `pop`. */
  readonly push: Bool;
  readonly pop: Bool;
  /** How many entries it holds. The caller counts, so that several stacks can move as one. */
  readonly size: UInt;
  /** `pop` is known late in the cycle, so it only enables the read. That takes one more register. */
  readonly popIsLate?: boolean;
}

/**
 * A stack in block RAM, as deep as `size` can count. Returns its top entry, which is valid straight after a
 * pop but only from the second cycle after a push.
 */
export function stack<V extends Value>(
  m: ModuleBuilder,
  name: string,
  entry: V,
  { push, pop, size, popIsLate = false }: StackControl,
): V {
  const memory = m.memory(name, shapeOf(entry), 2 ** size.width, { blockRam: true });
  m.when(push, () => memory.write(size, entry as Like<V>));
  // Never reading during a write spares synthesis the logic that would settle a collision.
  if (!popIsLate) return memory.read(`${name}_top`, mux(pop, size.sub(1).sub(1), size.sub(1)), push.not());
  const [isNew, top] = [m.delay(`${name}_pushed`, push), size.sub(1)];
  return memory.read(`${name}_top`, mux(isNew, top, top.sub(1)), isNew.or(pop).unless(push));
}
