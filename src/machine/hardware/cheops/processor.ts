import {
  bitsFor,
  Bool,
  choose,
  defineModule,
  mux,
  pack,
  recordOf,
  Stream,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape, Value } from '../../../compiler/hdl/index.ts';
import { stack } from '../../../compiler/hdl/parts/stack.ts';
import { CHOICES, ENTRIES, LIST_WORDS, REGISTERS, type Entry } from '../../microcode/format.ts';
import { bySide, Kind, otherSide, Side } from '../../signals/chess.ts';
import { Job, Outcome, type Sizes } from '../../signals/job.ts';
import { isEnPassant, Kings, Move, Ply, shorten, ShortMove, Step } from '../../signals/moves.ts';
import { alu, selected } from './alu.ts';
import { Address, Answer, Datum, Filter, Instruction, lowBits, MicroWord, Order, Query } from './shapes.ts';

/** A program that ignores an abort is stopped when a counter this wide is full. No list of moves takes so long. */
const WATCHDOG_BITS = 13;

const datum = (...fields: readonly Value[]): Datum => Datum.from(pack(fields).extend(Datum.width));

const inputs = {
  start: Bool,
  abort: Bool,
  atLimit: Bool,
  query: Query,
  word: MicroWord,
  answer: Answer,
  lastMove: Move,
  kings: Kings,
  turn: Side,
};
const outputs = {
  fetch: Bool,
  address: Address,
  order: Order,
  busy: Bool,
  outcome: Outcome,
  listed: Stream(ShortMove),
  counts: Bool,
};
type Processor = ModuleDefinition<
  typeof inputs & { job: Shape<Job> },
  typeof outputs & { step: Shape<Step> }
>;

export function processor(sizes: Sizes): Processor {
  const { stackPlies } = sizes;
  return defineModule('processor', {
    doc: `The general half of CHEOPS: registers, two buses, the ALU, the push-down list and the sequencer. It runs
      one microinstruction a cycle, and knows nothing of alpha-beta.`,
    inputs: { ...inputs, job: Job(sizes) },
    outputs: { ...outputs, step: Step(stackPlies) },
    body(m, io) {
      const { start, job, query, answer, lastMove, kings, turn } = io;
      const { instruction } = m.name({ instruction: Instruction.from(io.word) });
      const { to, flow, condition } = instruction;
      const registers = m.regs(
        recordOf(REGISTERS, () => Datum),
        { reset: false },
      );
      const { pc, ply, listSize, ignored, result } = m.regs(
        {
          pc: Address,
          ply: Ply(stackPlies),
          listSize: UInt(bitsFor(LIST_WORDS - 1)),
          ignored: UInt(WATCHDOG_BITS),
          result: Outcome,
        },
        { reset: false },
      );
      const { running } = m.strobes('running');
      const { top, pushes, pops, make } = m.wires({ top: Datum, pushes: Bool, pops: Bool, make: Bool });

      // The buses, the ALU and the condition.
      const sources = {
        constant: instruction.constant,
        ...registers,
        pop: top,
        move: datum(shorten(answer.move)),
        square: datum(answer.move.from),
        piece: datum(answer.piece.kind, answer.piece.side.isNot(turn)),
        taken: datum(mux(isEnPassant(lastMove), Kind.of('pawn'), lastMove.captured)),
        promoted: datum(lastMove.promotion),
        ply: datum(ply),
        ourKing: datum(bySide(turn, (colour) => kings[colour])),
        theirKing: datum(bySide(otherSide(turn), (colour) => kings[colour])),
        jobDepth: datum(job.depth),
        jobAlpha: job.alpha,
        jobBeta: job.beta,
        jobClock: datum(job.clock),
        rootPly: datum(job.rootPly),
        jobSquare: datum(query.square),
        jobMode: datum(query.mode),
      };
      const { busA, busB } = m.name({
        busA: selected(instruction.a, CHOICES.a, Datum, sources),
        busB: selected(instruction.b, CHOICES.b, Datum, sources),
      });
      const { result: value, comparisons } = m.instance('alu', alu, {
        operation: instruction.alu,
        a: busA,
        b: busB,
      });
      const { holds } = m.name({
        holds: selected(condition, CHOICES.condition, Bool, {
          always: true,
          ...comparisons,
          found: answer.found,
          inCheck: answer.inCheck,
          irreversible: lastMove.piece.is('pawn').or(lastMove.captured.isNot('none')),
          promotes: lastMove.promotion.isNot('none'),
          aborted: io.abort,
          atLimit: io.atLimit,
        }).xor(instruction.inverted),
      });

      // An instruction waits for CHARM, for the link, and for the top of a stack that has just been pushed.
      const reads = (...names: (typeof CHOICES.a)[number][]): Bool =>
        instruction.a.is(...names).or(instruction.b.is(...names));
      const needsLastMove = reads('taken', 'promoted').or(
        condition.is('irreversible', 'promotes'),
        instruction.board.is('unmake'),
        instruction.event.is('enter'),
      );
      const { ready } = m.name({
        ready: running.unless(
          answer.busy,
          m.delay('justPushed', pushes).and(reads('pop').or(flow.is('return'))),
          m.delay('justMade', make).and(needsLastMove),
        ),
      });
      const { awaitsLink } = m.name({ awaitsLink: ready.and(to.is('link')).unless(io.listed.ready) });
      const { executes } = m.name({ executes: ready.unless(awaitsLink) });
      const takes = (name: (typeof CHOICES.flow)[number]): Bool => executes.and(holds, flow.is(name));
      const is = m.name({ halts: takes('halt'), runsAway: ignored.all().unless(awaitsLink, answer.busy) });
      const state = m.fsm('state', {
        idle: { exits: [{ if: start, do: () => result.set(Outcome.zero), goto: 'run' }] },
        run: {
          during: running,
          exits: [
            { if: is.halts, do: () => result.status.set(instruction.status), goto: 'idle' },
            { if: is.runsAway, do: () => result.status.set('aborted'), goto: 'idle' },
          ],
        },
      });

      // The sequencer. It gives the store the next address, so the next instruction is there a cycle later.
      const entry = (name: Entry): number => ENTRIES.indexOf(name);
      const { following } = m.name({ following: pc.add(1) });
      io.address.set(
        choose(
          Address,
          [
            [start.and(query.asked), entry('query')],
            [start.and(job.kind.is('search')), entry('search')],
            [start.and(job.kind.is('perft')), entry('perft')],
            [start, entry('moves')],
            [holds.and(flow.is('goto', 'call')), instruction.target],
            [holds.and(flow.is('dispatch')), instruction.target.add(lowBits(Address, busA))],
            [holds.and(flow.is('return')), lowBits(Address, top)],
          ],
          following,
        ),
      );
      io.fetch.set(start.or(executes));
      m.when(io.fetch, () => pc.set(io.address));

      pushes.set(executes.and(instruction.push).or(takes('call')));
      pops.set(executes.and(reads('pop')).or(takes('return')));
      const pushed = mux(instruction.push, busA, datum(following));
      top.set(stack(m, 'pushDownList', pushed, { push: pushes, pop: pops, size: listSize }));

      make.set(executes.and(instruction.board.is('make')));
      const { unmake, atRoot } = m.name({
        unmake: executes.and(instruction.board.is('unmake')),
        atRoot: ply.eq(0),
      });
      const count = (counter: UInt, up: Bool, down: Bool): void =>
        void m
          .when(start, () => counter.set(0))
          .elseWhen(up, () => counter.set(counter.add(1)))
          .elseWhen(down, () => counter.set(counter.sub(1)));
      count(listSize, pushes, pops);
      count(ply, make, unmake);
      count(ignored, running.and(io.abort).unless(awaitsLink, ignored.all()), Bool.zero);

      m.when(executes, () => {
        for (const name of REGISTERS) m.when(to.is(name), () => registers[name].set(value));
        m.when(atRoot.and(to.is('rootScore')), () => result.score.set(value));
        m.when(atRoot.and(to.is('rootMove')), () => result.bestMove.set(lowBits(ShortMove, value)));
      });
      io.order.set({
        operation: mux(executes, instruction.charm, 'none'),
        operand: busA,
        filter: lowBits(Filter, busB),
        writesMove: executes.and(to.is('move')),
        result: value,
      });
      io.step.set({ ...Step(stackPlies).zero, start, make, unmake, ply });
      io.listed.valid.set(ready.and(to.is('link')));
      io.listed.data.set(lowBits(ShortMove, value));
      io.counts.set(executes.and(instruction.count));
      io.busy.set(state.is('run'));
      io.outcome.set(result);

      const { depth, alpha, beta } = registers;
      const [entered, left] = (['enter', 'leave'] as const).map((name) =>
        executes.and(instruction.event.is(name)),
      );
      m.probe({ entered, left, ply, move: shorten(lastMove), depth, alpha, beta, score: value });
    },
  });
}
