import { any, Bool, defineModule, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { REQUEST_CODES } from '../../protocol/codes.ts';
import { Header } from './bytes.ts';
import { coreAfter, CoreNumber } from './perCore.ts';

const inputs = { arrived: Bool, arrival: Header };
type Poller = ModuleDefinition<typeof inputs & { taken: Shape<Vec<Bool>> }, { offered: Shape<Vec<Bool>> }>;

export function poller(cores: number): Poller {
  return defineModule('poller', {
    doc: `Holds a poll, and offers it to one core after another until one takes it. The next poll goes on from
      there, so every running job is named in its turn.`,
    inputs: { ...inputs, taken: Vec(cores, Bool) },
    outputs: { offered: Vec(cores, Bool) },
    body(m, { arrived, arrival, taken, offered }) {
      const { polled, turn } = m.regs({ polled: Bool, turn: CoreNumber(cores) });
      polled.set(arrived.and(arrival.kind.eq(REQUEST_CODES.poll)).or(polled.unless(any(taken.items))));
      if (cores > 1) m.when(polled, () => turn.set(coreAfter(turn, cores)));
      offered.set(offered.items.map((_, number) => polled.and(turn.eq(number))));
    },
  });
}
