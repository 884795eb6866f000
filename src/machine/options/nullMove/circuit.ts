import { Bool, mux } from '../../../compiler/hdl/index.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { defineCircuit, shallower } from '../circuit.ts';

type Settings = Record<'depth' | 'reduction', number>;

/** A mover who could pass and still reach beta has no need to find a move. */
export const circuit = defineCircuit({
  asks: () => ['steering', 'pass', 'moverHasPieces'],
  build(context, { depth, reduction }: Settings) {
    const { m, step, node, evaluation, childScore, pass } = context;
    const { make, leave } = context.strobes;
    const { judgingPass } = m.strobes('judgingPass');
    const { followsPass } = m.regs({ followsPass: Bool }, { reset: false });
    m.when(step.start.or(step.make), () => followsPass.set(pass));

    const { mayPass, passed, passHolds } = m.name({
      mayPass: context.mayPrune
        .and(evaluation.ready, evaluation.score.ge(node.beta), node.beta.ge(-MAX_STATIC_SCORE))
        .and(node.depth.ge(depth), context.moverHasPieces)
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
      scores: [[judgingPass.and(passHolds), mux(childScore.gt(MAX_STATIC_SCORE), node.beta, childScore)]],
      child: (frame) => ({
        ...frame,
        beta: mux(pass, frame.alpha.add(1), frame.beta),
        clock: mux(pass, node.clock.add(1), frame.clock),
        depth: mux(pass, shallower(node.depth, 1 + reduction), frame.depth),
      }),
    };
  },
});
