import {
  Bool,
  choose,
  defineModule,
  mux,
  type ModuleDefinition,
  type Shape,
} from '../../../compiler/hdl/index.ts';
import { Square } from '../../parts/signals.ts';
import { Killer, Ply, ShortMove, Step } from '../../parts/shapes.ts';

const inputs = { erase: Bool, erasedPly: Square, store: Bool, move: ShortMove };
type Killers = ModuleDefinition<typeof inputs & { step: Shape<Step> }, { killer: typeof Killer }>;

export function killerTable(stackPlies: number): Killers {
  return defineModule('killers', {
    doc: 'One killer move a ply. They are erased while the 64 squares of a position load, which costs no time.',
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs: { killer: Killer },
    body(m, { erase, erasedPly, store, move, step, killer }) {
      const { ply } = step;
      const table = m.memory('moves', Killer, 2 ** ply.width, { blockRam: true });
      m.when(erase.or(store), () =>
        table.write(mux(erase, erasedPly.truncate(ply.width), ply), {
          from: move.from,
          to: move.to,
          valid: store,
        }),
      );
      const nextPly = choose(
        Ply(stackPlies),
        [
          [step.start, 0],
          [step.make, ply.add(1)],
          [step.unmake, ply.sub(1)],
        ],
        ply,
      );
      killer.set(table.read('current', nextPly));
    },
  });
}
