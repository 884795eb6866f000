import { mux } from '../../../compiler/hdl/index.ts';
import { isIrreversible } from '../../signals/frame.ts';
import { Clock } from '../../signals/job.ts';
import { defineCircuit } from '../circuit.ts';
import { keyTrail, Place } from './keyTrail.ts';

type Settings = { enPassant?: boolean };

/** A position that the line or the game has had is a draw. */
export const circuit = defineCircuit({
  asks: ({ enPassant }: Settings) => [
    ...(['key', 'history', 'loading'] as const),
    ...(enPassant ? (['mayTakeEnPassant'] as const) : []),
  ],
  build(context, { enPassant }: Settings) {
    const { m, job, step, is, offer, passes, key, loading } = context;
    const { earlier, length: historyLength } = context.history;
    const { enters, leave } = context.strobes;
    const { reach } = m.regs({ reach: Clock }, { reset: false });
    const rootReach = mux(historyLength.lt(job.clock.extend(8)), historyLength.truncate(7), job.clock);
    const isLastChance = enPassant === true && context.mayTakeEnPassant;
    context.frameField('reach', reach, {
      fresh: mux(step.start, rootReach, mux(passes.or(isIrreversible(offer), isLastChance), 0, reach.add(1))),
      next: reach,
    });

    const trail = m.instance('trail', keyTrail, {
      ...{ key, earlier, loading, descends: step.start.or(step.make) },
      ply: step.ply.extend(Place.width),
      reach: mux(is.searching.unless(is.atRoot), reach, 0),
    });
    const { comparing, repeated } = m.name({ comparing: trail.isComparing, repeated: trail.isRepeated });
    return {
      screens: [{ if: comparing, goto: 'enter' }],
      draws: [{ if: repeated, do: [enters, leave], goto: 'backUp' }],
    };
  },
});
