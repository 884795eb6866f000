import { Bool, defineModule, type ModuleDefinition, type Shape } from '../../../compiler/hdl/index.ts';
import { Counts, type Sizes } from '../../parts/job.ts';

const inputs = { clear: Bool, node: Bool, move: Bool, cycle: Bool };

export function counters(sizes: Sizes): ModuleDefinition<typeof inputs, { counts: Shape<Counts> }> {
  return defineModule('counters', {
    doc: 'The nodes, moves made and cycles of one request.',
    inputs,
    outputs: { counts: Counts(sizes) },
    body(m, io) {
      const { total } = m.regs({ total: Counts(sizes) }, { reset: false });
      const events = [
        [io.node, total.nodes],
        [io.move, total.movesMade],
        [io.cycle, total.cycles],
      ] as const;
      for (const [event, count] of events) {
        m.when(io.clear, () => count.set(0)).elseWhen(event, () => count.set(count.add(1)));
      }
      io.counts.set(total);
    },
  });
}
