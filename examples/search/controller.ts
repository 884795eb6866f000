import { INFINITE_SCORE, MATE, ports, Score, type OwnController } from 'cassius';
import { defineModule, mux, stack, Struct, UInt } from 'cassius/hdl';

const NO_SCORE = -INFINITE_SCORE;
const Frame = Struct({ alpha: Score, beta: Score, best: Score });

export const plainController: OwnController['module'] = (sizes) => {
  const { inputs, outputs } = ports.controller(sizes);
  return defineModule('plain_controller', {
    doc: 'Alpha-beta with no quiescence and no killers, one step a cycle.',
    inputs,
    outputs,
    body(m, io) {
      const { start, job, generated, evaluation } = io;
      const { ply, node, childScore, tried, result } = m.regs({
        ply: UInt(io.step.ply.width),
        node: Frame,
        childScore: Score,
        tried: inputs.lastMove,
        result: outputs.outcome,
      });
      const { enters, leaves, listing } = m.strobes('enters', 'leaves', 'listing');
      const { make, unmake } = m.strobes('make', 'unmake');
      const parent = stack(m, 'frames', node, { push: make, pop: unmake, size: ply });
      const { searching, atRoot, atHorizon } = m.name({
        searching: job.kind.is('search'),
        atRoot: ply.eq(0),
        atHorizon: ply.eq(job.depth),
      });
      const triedMove = { from: tried.from, to: tried.to, promotion: tried.promotion };
      const { cutOff } = m.name({ cutOff: searching.and(childScore.ge(node.beta)) });

      m.when(start, () => {
        ply.set(0);
        node.set({ alpha: job.alpha, beta: job.beta, best: NO_SCORE });
        result.set({ ...outputs.outcome.zero, status: 'done', score: mux(searching, Score.of(NO_SCORE), 0) });
      });
      m.when(make, () => {
        ply.set(ply.add(1));
        node.set({ alpha: node.beta.neg(), beta: node.alpha.neg(), best: NO_SCORE });
      });
      m.when(unmake, () => {
        ply.set(ply.sub(1));
        node.set(parent);
        childScore.set(node.best.neg());
        tried.set(io.lastMove);
      });

      const stop = (status: 'invalid' | 'aborted' | 'nodeLimit') => () => result.status.set(status);
      const scoreNoMove = (): void => {
        const mated = job.rootPly.addWide(ply).extend(16).asSInt().add(-MATE);
        m.when(node.best.eq(NO_SCORE), () => node.best.set(mux(generated.inCheck, mated, 0)));
      };
      const weighChild = (): void => {
        m.when(childScore.gt(node.alpha), () => node.alpha.set(childScore));
        m.when(childScore.gt(node.best), () => {
          node.best.set(childScore);
          m.when(atRoot.and(searching), () =>
            result.set({ ...result, score: childScore, bestMove: triedMove }),
          );
        });
      };
      const finish = (): void => {
        m.when(job.kind.is('search', 'evaluate'), () => result.score.set(node.best));
      };

      const state = m.fsm('state', {
        idle: {
          exits: [
            { if: start.and(job.kind.is('evaluate')), goto: 'judge' },
            { if: start, goto: 'enter' },
          ],
        },
        enter: {
          doc: 'A position is on the board. If the move to it was legal, it is a node.',
          exits: [
            { if: generated.ready.not(), goto: 'enter' },
            { if: generated.legal.not().and(atRoot), do: stop('invalid'), goto: 'idle' },
            { if: generated.legal.not(), do: unmake, goto: 'select' },
            { if: io.abort.and(job.kind.is('perft', 'search')), do: stop('aborted'), goto: 'idle' },
            { if: io.atLimit.and(searching), do: stop('nodeLimit'), goto: 'idle' },
            { if: atHorizon.not(), do: enters, goto: 'select' },
            { if: searching, do: enters, goto: 'judge' },
            { if: job.kind.is('moves'), do: [enters, leaves, unmake], goto: 'list' },
            { do: enters, goto: 'leave' },
          ],
        },
        judge: {
          exits: [{ if: evaluation.ready, do: () => node.best.set(evaluation.score), goto: 'leave' }],
        },
        select: {
          exits: [
            { if: generated.hasMove, do: make, goto: 'enter' },
            { if: generated.exhausted, do: scoreNoMove, goto: 'leave' },
          ],
        },
        leave: {
          during: leaves,
          exits: [
            { if: atRoot, do: finish, goto: 'idle' },
            { do: unmake, goto: 'weigh' },
          ],
        },
        weigh: {
          during: weighChild,
          exits: [{ if: cutOff, goto: 'leave' }, { goto: 'select' }],
        },
        list: { during: listing, exits: [{ if: io.listed.ready, goto: 'select' }] },
      });

      io.step.set({ start, make, unmake, ply });
      io.busy.set(state.isNot('idle'));
      io.outcome.set(result);
      io.countNode.set(enters.and(searching.or(atHorizon)));
      io.listed.valid.set(listing);
      io.listed.data.set(triedMove);
      io.quiescent.set(false);
      io.usesKillers.set(false);
      io.newKiller.set(outputs.newKiller.zero);

      const { alpha, beta, best: score } = node;
      m.probe({
        entered: enters,
        left: leaves,
        ply,
        move: io.lastMove,
        depth: job.depth.sub(ply),
        alpha,
        beta,
        score,
      });
    },
  });
};
