import { bitsFor, Bool, mux, Struct, UInt } from '../../../compiler/hdl/index.ts';
import { isQuietMove } from '../../signals/frame.ts';
import { defineCircuit, shallower } from '../circuit.ts';

type Settings = Record<'depth' | 'after' | 'reduction', number>;

/** A late quiet move is first searched less deeply. It stays on offer meanwhile, in case it must be made again. */
export const circuit = defineCircuit({
  asks: () => ['steering'],
  build(context, { depth, after, reduction }: Settings) {
    const { m, step, node, offer, tried, steering } = context;
    const { make, takeBack } = context.strobes;
    const { searchingAgain } = m.strobes('searchingAgain');
    const Lateness = Struct({ quietMoves: UInt(bitsFor(after)), onTrial: Bool });
    const { lateness, isReduced } = m.regs({ lateness: Lateness, isReduced: Bool }, { reset: false });

    // The controller weighs the same child again in each cycle that it waits for a move.
    const counts = context.weighsChild.and(
      m.delay('justBack', step.unmake),
      isQuietMove(tried),
      lateness.quietMoves.ne(after),
    );
    const { quietMoves } = m.name({
      quietMoves: mux(counts, lateness.quietMoves.add(1), lateness.quietMoves),
    });
    const { isLate, reducedCheck, surprise } = m.name({
      isLate: context.mayPrune
        .and(node.depth.ge(depth), quietMoves.eq(after), isQuietMove(offer))
        .unless(searchingAgain),
      // Check shows only once the move is made.
      reducedCheck: isReduced.and(context.inCheck),
      surprise: lateness.onTrial.and(context.childScore.gt(node.alpha)),
    });
    m.when(step.start.or(step.make), () => isReduced.set(isLate.and(step.make)));
    context.frameField('lateness', lateness, {
      fresh: Lateness.zero,
      next: { quietMoves, onTrial: mux(step.make, isLate, lateness.onTrial.unless(steering.skips)) },
    });

    steering.keep(isLate.and(step.make));
    steering.refuseMove(lateness.onTrial);
    return {
      screens: [{ if: reducedCheck, do: takeBack, goto: 'searchAgain' }],
      diversions: [{ if: surprise, goto: 'searchAgain' }],
      states: {
        searchAgain: {
          doc: 'A reduced move gave check or beat alpha: make it again, for its full depth.',
          during: searchingAgain,
          exits: [{ do: make, goto: 'enter' }],
        },
      },
      child: (frame) => ({
        ...frame,
        alpha: mux(isLate, frame.beta.sub(1), frame.alpha),
        depth: mux(isLate, shallower(node.depth, 1 + reduction), frame.depth),
      }),
    };
  },
});
