import { Bool, defineModule, mux, Stream, type ModuleDefinition } from '../../../compiler/hdl/index.ts';
import { REQUEST_CODES, type Capability } from '../../protocol/codes.ts';
import { Status } from '../../signals/job.ts';
import { Byte, Header } from './bytes.ts';
import { Parsed } from './parser.ts';
import { isListing, Reply } from './replier.ts';

const inputs = {
  parsed: Stream(Parsed),
  queued: Bool,
  polled: Bool,
  arrived: Bool,
  arrival: Header,
  busy: Bool,
  outcome: Status,
};
const outputs = { start: Bool, abort: Bool, takesPoll: Bool, reply: Stream(Reply) };

export function dispatcher(served: readonly Capability[]): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('dispatcher', {
    doc: 'Starts each job, aborts it when told to, and decides what is answered when.',
    inputs,
    outputs,
    portDocs: { queued: 'The link holds a request that is still to be answered, here or by another core.' },
    body(m, io) {
      const { parsed, polled, arrived, arrival, reply } = io;
      const { header } = parsed.data;
      const { epoch, idleEpoch } = m.regs({ epoch: Byte, idleEpoch: Byte });
      const { starts, answersPoll, finishes } = m.strobes('starts', 'answersPoll', 'finishes');

      // One flag a tag lets an abort overtake the queue; a new request with that tag clears it.
      const aborts = m.memory('aborts', Bool, 2 ** Byte.width, { blockRam: true });
      const isPoll = arrival.kind.eq(REQUEST_CODES.poll);
      m.when(arrived, () => epoch.set(arrival.epoch));
      m.when(arrived.unless(isPoll), () =>
        aborts.write(arrival.tag.asUInt(), arrival.kind.eq(REQUEST_CODES.abort)),
      );
      io.abort.set(
        m.delay('stale', header.epoch.ne(epoch)).or(aborts.read('abortAsked', header.tag.asUInt())),
      );

      const { hasJob } = m.name({
        hasJob: parsed.valid.and(parsed.data.isJob, parsed.data.status.is('done')),
      });
      const { hasListing, hasRequest, jobEnds, sent } = m.name({
        hasListing: hasJob.and(isListing(header, served)),
        hasRequest: parsed.valid,
        jobEnds: io.busy.not(),
        sent: reply.ready,
      });
      const { idlePoll, busyPoll } = m.name({
        idlePoll: polled.unless(io.queued),
        busyPoll: polled.and(header.kind.ne(REQUEST_CODES.evaluate)),
      });

      const state = m.fsm('state', {
        idle: {
          exits: [
            { if: hasListing, do: starts, goto: 'answer' },
            { if: hasJob, do: starts, goto: 'run' },
            { if: hasRequest, goto: 'answer' },
            { if: idlePoll, do: [answersPoll, () => idleEpoch.set(epoch)], goto: 'sayIdle' },
          ],
        },
        run: {
          exits: [
            { if: jobEnds, goto: 'result' },
            { if: busyPoll, do: answersPoll, goto: 'sayRunning' },
          ],
        },
        answer: {
          doc: 'Hello, a refusal, or a list of moves, which is sent while it is being made.',
          exits: [{ if: sent, do: finishes, goto: 'idle' }],
        },
        result: { exits: [{ if: sent, do: finishes, goto: 'idle' }] },
        sayRunning: { exits: [{ if: sent, goto: 'run' }] },
        sayIdle: { exits: [{ if: sent, goto: 'idle' }] },
      });

      io.start.set(starts);
      io.takesPoll.set(answersPoll);
      parsed.ready.set(finishes);
      reply.valid.set(state.isNot('idle', 'run'));
      const kind = REQUEST_CODES.poll;
      m.when(state.is('sayIdle'), () =>
        reply.data.set({ header: { kind, tag: 0, epoch: idleEpoch }, status: 'done' }),
      )
        .elseWhen(state.is('sayRunning'), () =>
          reply.data.set({ header: { ...header, kind }, status: 'running' }),
        )
        .otherwise(() =>
          reply.data.set({ header, status: mux(state.is('result'), io.outcome, parsed.data.status) }),
        );
    },
  });
}
