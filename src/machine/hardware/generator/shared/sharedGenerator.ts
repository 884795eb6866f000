import { defineModule, equal, mux, recordOf, several } from '../../../../compiler/hdl/index.ts';
import type { Like, ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import { stack } from '../../../../compiler/hdl/parts/stack.ts';
import { DIRECTIONS } from '../../../chess/squares.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import { bySide, otherSide } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { fileOfSquare, followingStep, Kings } from '../../shapes.ts';
import { openCastlings } from '../castling.ts';
import { moveOf, nextPromotion, offerOf, promotesAgain } from '../offer.ts';
import { Generated, generatorInputs, type GeneratorInputs } from '../ports.ts';
import { isEnPassantTarget, onlyIf, soughtSquares, squareSet } from '../wiring.ts';
import { Cursor, cursorAfter, ROOT, Task } from './cursor.ts';
import { headingOf, rayAlong } from './heading.ts';
import { sharedArbiter } from './sharedArbiter.ts';
import { sharedArray } from './sharedArray.ts';

type SharedGenerator = ModuleDefinition<
  GeneratorInputs & { kings: typeof Kings },
  { generated: typeof Generated }
>;

export function sharedGenerator(stackPlies: number, rule: PriorityRule): SharedGenerator {
  return defineModule('generator', {
    doc: `The move generator with one array and one arbiter, as in Belle. They answer one question a cycle:
      first whether either king can be taken, then victims and aggressors in turn.`,
    inputs: { ...generatorInputs(stackPlies), kings: Kings },
    outputs: { generated: Generated },
    body(m, { position, kings, step, wanted, generated }) {
      const { board, turn, rights } = position;
      const { killer } = wanted;
      const { cursor } = m.regs({ cursor: Cursor }, { reset: false });
      const { mask, task, target, offer, inCheck, checker } = cursor;
      const { findsVictim, findsAggressor, narrows, capturesOnly, side, ourKing, prey } = m.name({
        findsVictim: task.is('victim'),
        findsAggressor: task.is('firstAggressor', 'nextAggressor'),
        narrows: task.is('narrow'),
        capturesOnly: wanted.quiescent.unless(inCheck),
        side: mux(task.is('check'), otherSide(turn), turn),
        ourKing: bySide(turn, (colour) => kings[colour]),
        prey: board.at(target).kind,
      });

      const array = m.instance('array', sharedArray, {
        position,
        castles: openCastlings(position, () => inCheck),
        target,
        question: {
          side,
          piecesSend: findsVictim,
          northwards: side.is('black').xor(findsVictim),
          rays: mux(
            narrows,
            rayAlong(checker),
            recordOf(DIRECTIONS, () => true),
          ),
          knights: checker.jump.or(narrows.not()),
        },
      });

      const heading = m.wire('heading', headingOf(mux(task.is('aim'), offer.from, target), ourKing));
      const { answersCheck } = m.name({ answersCheck: equal(heading, checker).or(inCheck.not()) });
      const { piecesMay, pawnsMay } = m.name({
        piecesMay: answersCheck.unless(capturesOnly.and(prey.is('none'))),
        pawnsMay: answersCheck.or(
          rights.enPassant.possible.and(rights.enPassant.file.eq(fileOfSquare(target))),
        ),
      });
      const isTarget = decoder(m, 'target', target, findsAggressor);
      const isOrigin = decoder(m, 'origin', offer.from, task.is('nextAggressor'));
      const { reopens } = m.name({ reopens: task.isNot('nextAggressor') });
      const { sought, soughtByPawns } = m.name(soughtSquares(position, capturesOnly));
      const { victims, aggressors, open } = m.name({
        victims: array.byPiece.or(array.byKing).and(sought).or(array.byPawn.and(soughtByPawns)),
        aggressors: onlyIf(piecesMay, array.asPiece)
          .or(onlyIf(pawnsMay, array.asPawn))
          .or(onlyIf(capturesOnly.and(prey.is('none')).not(), array.asKing)),
        open: squareSet((square) => {
          const isOurs = board.at(square).side.is(side).and(board.at(square).kind.isNot('none'));
          return isOurs.and(reopens).or(mask.bit(square).unless(isTarget(square), isOrigin(square)));
        }),
      });
      const { asking } = m.name({ asking: mux(findsVictim, victims, aggressors).and(open) });
      const choice = m.instance('choice', sharedArbiter(rule), {
        board,
        asking,
        forVictim: findsVictim,
        killer: mux(findsVictim, killer.to, killer.from),
        hasKiller: killer.valid.and(findsVictim.or(target.eq(killer.to).and(prey.is('none')))),
      });
      const { found } = choice;

      const { next } = m.wires({ next: Cursor });
      const onTask = (name: Like<Task>, body: () => void): void => void m.when(task.is(name), body);
      const then = (ifFound: Like<Task>, otherwise: Like<Task>): void =>
        next.task.set(mux(found, Task.of(ifFound), otherwise));
      const enPassant = squareSet((square) => isEnPassantTarget(position, square));
      next.set({ ...cursor, mask: open, offer: { ...offer, valid: false } });
      m.when(task.is('begin', 'transit'), () => {
        next.task.set(mux(found.and(task.is('transit')), Task.of('illegal'), 'legality'));
        next.target.set(bySide(otherSide(turn), (colour) => kings[colour]));
      });
      onTask('legality', () => {
        then('illegal', 'check');
        next.target.set(ourKing);
      });
      onTask('check', () => {
        then('aim', 'victim');
        next.inCheck.set(found);
        next.offer.from.set(choice.square);
      });
      onTask('aim', () => {
        next.task.set('narrow');
        next.checker.set(heading);
      });
      onTask('narrow', () => {
        next.task.set('victim');
        next.mask.set(array.byPiece.or(array.byKing).or(enPassant));
      });
      onTask('victim', () => {
        then('firstAggressor', 'finished');
        next.target.set(choice.square);
      });
      m.when(findsAggressor, () => {
        next.task.set(mux(several(asking.bits()), Task.of('nextAggressor'), 'victim'));
        next.offer.set(offerOf(choice, target, prey));
      });

      // The array works on while a move is being made, so the cursor is stacked one task further on.
      const move = m.wire('move', moveOf(offer, board));
      const stacked = mux(
        promotesAgain(move, capturesOnly),
        { ...cursor, mask: next.mask, offer: nextPromotion(offer) },
        next,
      );
      const resumed = stack(m, 'cursors', stacked, followingStep(step));
      m.when(step.start, () => cursor.set(ROOT))
        .elseWhen(step.make, () => cursor.set(cursorAfter(move, ourKing)))
        .elseWhen(step.unmake, () => cursor.set(resumed))
        .elseWhen(offer.valid.not(), () => cursor.set(next));

      generated.set({
        ready: task.isNot('begin', 'transit', 'legality', 'check'),
        legal: task.isNot('illegal'),
        inCheck,
        hasMove: offer.valid,
        move,
        exhausted: task.is('finished').unless(offer.valid),
      });
    },
  });
}
