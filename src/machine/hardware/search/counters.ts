import { Bool, defineModule, type ModuleDefinition, type Shape, UInt } from '../../../compiler/hdl/index.ts';
import { Counts, type Sizes } from '../../signals/job.ts';

const inputs = { clear: Bool, node: Bool, move: Bool, cycle: Bool };

export function counters(sizes: Sizes): ModuleDefinition<typeof inputs, { counts: Shape<Counts> }> {
  return defineModule('counters', {
    doc: 'The nodes, moves made and cycles of one request. A counter that is full stays so.',
    inputs,
    outputs: { counts: Counts(sizes) },
    body(m, io) {
      const { total } = m.regs({ total: Counts(sizes) }, { reset: false });
      const events = [
        ['nodes', io.node],
        ['movesMade', io.move],
        ['cycles', io.cycle],
      ] as const;
      for (const [name, event] of events) {
        // The adder's carry says that the counter is full, for no more logic.
        const next = m.wire(`next_${name}`, total[name].addWide(UInt(1).of(1)));
        const counts = event.unless(next.bit(sizes.counterBits));
        m.when(io.clear, () => total[name].set(0)).elseWhen(counts, () =>
          total[name].set(next.truncate(sizes.counterBits)),
        );
      }
      io.counts.set(total);
    },
  });
}
