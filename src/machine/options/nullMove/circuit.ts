import { Bool, choose, lookup, mux, UInt } from '../../../compiler/hdl/index.ts';
import { defineCircuit, type OptionContext, shallower, staticLimit } from '../circuit.ts';

type Settings = Record<'depth' | 'reduction', number> & { depthStep?: number; leadStep?: number };

const MOST_FOR_LEAD = 3;

/** The depth of the search after a pass. */
function depthAfterPass({ m, node, evaluation }: OptionContext, settings: Settings): UInt {
  const { reduction, depthStep, leadStep } = settings;
  const Depth = UInt(node.depth.width);
  const depths = Array.from({ length: 2 ** Depth.width }, (_, depth) =>
    Math.max(depth - 1 - reduction - (depthStep ? Math.floor(depth / depthStep) : 0), 0),
  );
  const usual = depthStep ? lookup(node.depth, Depth, depths) : shallower(node.depth, 1 + reduction);
  if (!leadStep) return usual;
  // A node that passes is not below beta, so its lead fits in 16 bits without a sign.
  const { passDepth, leadSteps } = m.name({
    passDepth: usual,
    leadSteps: evaluation.score.sub(node.beta).asUInt().shr(Math.log2(leadStep)),
  });
  const lesser = Array.from(
    { length: MOST_FOR_LEAD },
    (_, steps) => [leadSteps.eq(steps), shallower(passDepth, steps)] as const,
  );
  return choose(Depth, lesser, shallower(passDepth, MOST_FOR_LEAD));
}

/** A mover who could pass and still reach beta has no need to find a move. */
export const circuit = defineCircuit({
  asks: () => ['steering', 'pass', 'moverHasPieces'],
  build(context, settings: Settings) {
    const { m, step, node, evaluation, childScore, pass } = context;
    const { make, leave } = context.strobes;
    const { judgingPass } = m.strobes('judgingPass');
    const { followsPass } = m.regs({ followsPass: Bool }, { reset: false });
    m.when(step.start.or(step.make), () => followsPass.set(pass));

    const { mayPass, passed, passHolds } = m.name({
      mayPass: context.mayCut
        .and(evaluation.ready, evaluation.score.ge(node.beta), node.beta.ge(staticLimit(m, -1)))
        .and(node.depth.ge(settings.depth), context.moverHasPieces)
        .unless(followsPass),
      passed: context.tried.piece.is('none'),
      passHolds: childScore.ge(node.beta),
    });

    context.steering.keep(pass);
    return {
      appraisals: [{ if: mayPass, do: [make, pass], goto: 'enter' }],
      diversions: [{ if: passed, goto: 'judgePass' }],
      states: {
        judgePass: {
          doc: 'The search after a null move has returned. Below beta, it is forgotten.',
          during: judgingPass,
          exits: [{ if: passHolds, do: leave, goto: 'backUp' }, { goto: 'select' }],
        },
      },
      // A mate that follows a pass proves nothing.
      scores: [[judgingPass.and(passHolds), mux(childScore.gt(staticLimit(m)), node.beta, childScore)]],
      child: (frame) => ({
        ...frame,
        beta: mux(pass, frame.alpha.add(1), frame.beta),
        clock: mux(pass, node.clock.add(1), frame.clock),
        depth: mux(pass, depthAfterPass(context, settings), frame.depth),
      }),
    };
  },
});
