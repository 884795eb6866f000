import { bitsFor, Bool, mux, Struct, UInt } from '../../../../compiler/hdl/index.ts';
import type { ReductionSettings } from '../../../parts/searchOptions.ts';
import { isQuietMove } from '../frame.ts';
import { perNode, shallower, type Context, type Option } from './option.ts';

/** A late quiet move is first searched less deeply. It stays on offer meanwhile, in case it must be made again. */
export function reductions(context: Context, { depth, after, reduction }: ReductionSettings): Option {
  const { m, step, node, offer, tried } = context;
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
  const { quietMoves } = m.name({ quietMoves: mux(counts, lateness.quietMoves.add(1), lateness.quietMoves) });
  const { isLate, reducedCheck, surprise } = m.name({
    isLate: context.mayPrune
      .and(node.depth.ge(depth), quietMoves.eq(after), isQuietMove(offer))
      .unless(searchingAgain),
    // Check shows only once the move is made.
    reducedCheck: isReduced.and(context.inCheck),
    surprise: lateness.onTrial.and(context.childScore.gt(node.alpha)),
  });
  m.when(step.start.or(step.make), () => isReduced.set(isLate.and(step.make)));
  perNode(context, 'lateness', lateness, {
    fresh: Lateness.zero,
    next: { quietMoves, onTrial: mux(step.make, isLate, lateness.onTrial.unless(context.skip)) },
  });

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
    keeps: isLate.and(step.make),
    refusesMove: lateness.onTrial,
    child: (frame) => ({
      ...frame,
      alpha: mux(isLate, frame.beta.sub(1), frame.alpha),
      depth: mux(isLate, shallower(node.depth, 1 + reduction), frame.depth),
    }),
  };
}
