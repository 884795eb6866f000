import {
  Bool,
  defineModule,
  Stream,
  type ModuleDefinition,
  type Shape,
} from '../../../compiler/hdl/index.ts';
import { Job, Status, type Sizes } from '../../signals/job.ts';
import { Move, Ply, shorten, ShortMove, Step } from '../../signals/moves.ts';
import { Sequence } from './sequentialGenerator.ts';

const inputs = { start: Bool, abort: Bool, generated: Sequence, lastMove: Move };
const outputs = { busy: Bool, status: Status, listed: Stream(ShortMove), countLeaf: Bool };
type Walker = ModuleDefinition<typeof inputs & { job: Shape<Job> }, typeof outputs & { step: Shape<Step> }>;

export function walker(sizes: Sizes): Walker {
  const { stackPlies } = sizes;
  return defineModule('walker', {
    doc: 'Walks the tree of legal moves to a fixed depth, and counts its leaves or lists them. It keeps no score.',
    inputs: { ...inputs, job: Job(sizes) },
    outputs: { ...outputs, step: Step(stackPlies) },
    body(m, io) {
      const { start, job, generated } = io;
      const { ply, ending } = m.regs({ ply: Ply(stackPlies), ending: Status });
      const { enters, make, leave, takeBack } = m.strobes('enters', 'make', 'leave', 'takeBack');
      const { atRoot, atLeaf } = m.name({ atRoot: ply.eq(0), atLeaf: ply.eq(job.depth) });
      const is = m.name({
        generating: generated.ready.not(),
        illegalRoot: generated.legal.not().and(atRoot),
        illegal: generated.legal.not(),
        aborted: io.abort.and(job.kind.is('perft')),
        listedMove: atLeaf.and(job.kind.is('moves')),
        loneLeaf: atLeaf.and(atRoot),
        moveOnOffer: generated.hasMove,
        rootOutOfMoves: generated.exhausted.and(atRoot),
        outOfMoves: generated.exhausted,
        moveSent: io.listed.ready,
      });

      const state = m.fsm('state', {
        idle: { exits: [{ if: start, do: () => ending.set('done'), goto: 'enter' }] },
        enter: {
          doc: 'A new position is on the board. Is it legal?',
          exits: [
            { if: is.generating, goto: 'enter' },
            { if: is.illegalRoot, do: () => ending.set('invalid'), goto: 'idle' },
            { if: is.illegal, do: takeBack, goto: 'select' },
            { if: is.aborted, do: () => ending.set('aborted'), goto: 'idle' },
            { if: is.listedMove, do: enters, goto: 'list' },
            { if: is.loneLeaf, do: [enters, leave], goto: 'idle' },
            { if: atLeaf, do: [enters, leave], goto: 'select' },
            { do: enters, goto: 'select' },
          ],
        },
        select: {
          doc: 'Waits for a move.',
          exits: [
            { if: is.moveOnOffer, do: make, goto: 'enter' },
            { if: is.rootOutOfMoves, do: leave, goto: 'idle' },
            { if: is.outOfMoves, do: leave, goto: 'select' },
          ],
        },
        list: {
          doc: 'Hands a legal move to the link.',
          exits: [{ if: is.moveSent, do: leave, goto: 'select' }],
        },
      });

      const { unmake } = m.name({ unmake: takeBack.or(leave.unless(atRoot)) });
      m.when(start, () => ply.set(0))
        .elseWhen(make, () => ply.set(ply.add(1)))
        .elseWhen(unmake, () => ply.set(ply.sub(1)));
      io.step.set({ ...Step(stackPlies).zero, start, make, unmake, ply });
      io.countLeaf.set(enters.and(atLeaf));
      io.listed.valid.set(state.is('list'));
      io.listed.data.set(shorten(io.lastMove));
      io.busy.set(state.isNot('idle'));
      io.status.set(ending);
      m.probe({ entered: enters, left: leave, ply, move: shorten(io.lastMove), depth: job.depth.sub(ply) });
    },
  });
}
