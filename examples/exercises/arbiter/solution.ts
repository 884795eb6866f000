import { defineModule, mux, Struct, UInt, type ValueOf } from 'cassius/hdl';
import { arbiterPorts } from './ports.ts';

const Contender = Struct({ index: UInt(3), priority: UInt(3) });
type Contender = ValueOf<typeof Contender>;

/** A knockout: eight contenders need three rounds of comparators, where a chain would need seven. */
function best(contenders: readonly Contender[]): Contender {
  if (contenders.length === 1) return contenders[0];
  const half = contenders.length / 2;
  const [lower, upper] = [best(contenders.slice(0, half)), best(contenders.slice(half))];
  return mux(upper.priority.gt(lower.priority), upper, lower);
}

export const arbiter = defineModule('arbiter', {
  ...arbiterPorts,
  body(_, io) {
    const { index, priority } = best(
      io.priorities.items.map((priority, index) => Contender.of({ index, priority })),
    );
    io.found.set(priority.any());
    io.winner.set(index);
  },
});
