import {
  Bool,
  defineModule,
  mux,
  Struct,
  UInt,
  type ValueOf,
  Vec,
} from 'cassius/hdl';

const Contender = Struct({ index: UInt(3), priority: UInt(3) });
type Contender = ValueOf<typeof Contender>;

function best(contenders: readonly Contender[]): Contender {
  if (contenders.length === 1) return contenders[0];
  const half = contenders.length / 2;
  const [lower, upper] = [
    best(contenders.slice(0, half)),
    best(contenders.slice(half)),
  ];
  return mux(upper.priority.gt(lower.priority), upper, lower);
}

export default defineModule('arbiter', {
  inputs: { priorities: Vec(8, UInt(3)) },
  outputs: { found: Bool, winner: UInt(3) },
  body(m, io) {
    const { index, priority } = best(
      io.priorities.items.map((priority, index) =>
        Contender.of({ index, priority }),
      ),
    );
    io.found.set(priority.any());
    io.winner.set(index);
  },
});
