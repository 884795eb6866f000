import { defineModule, equal, mux, several } from '../../../../compiler/hdl/index.ts';
import type { Like, ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import type { GeneratorParameters } from '../../../design/generatorSchema.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import {
  Generated,
  generatorInputs,
  type GeneratorInputs,
  type GeneratorSettings,
} from '../../../ports/generatorPorts.ts';
import { bySide, otherSide, type SquareSet } from '../../../signals/chess.ts';
import { rectangle } from '../../../signals/geometry.ts';
import { fileOfSquare, FileOrRank, plyStack, rankOfSquare } from '../../../signals/moves.ts';
import { NULL_MOVE } from '../../../signals/steering.ts';
import { openCastlings } from '../castling.ts';
import { moveOf, offerOf, onOffer, sameSquares } from '../offer.ts';
import { bestFavourite, preferencesOf } from '../preferences.ts';
import { enPassantSquares, EVERY_SQUARE, occupiedSquares, onlyIf, soughtSquares } from '../wiring.ts';
import { Cursor, cursorAfter, ROOT, Task } from './cursor.ts';
import { headingOf, spans } from './nearKing.ts';
import { sharedArbiter } from './sharedArbiter.ts';
import { sharedArray } from './sharedArray.ts';

export function sharedGenerator(
  options: GeneratorSettings,
  rule: PriorityRule,
  { arbiter }: GeneratorParameters,
): ModuleDefinition<GeneratorInputs, { generated: typeof Generated }> {
  return defineModule('generator', {
    doc: `The move generator with one array and one arbiter, as in Belle. They answer one question a cycle:
      first whether either king can be taken, then victims and aggressors in turn.`,
    inputs: generatorInputs(options),
    outputs: { generated: Generated },
    body(m, io) {
      const { position, kings, step, wanted, generated, steering } = io;
      const { board, turn, rights } = position;
      const { cursor } = m.regs({ cursor: Cursor }, { reset: false });
      const { mask, task, target, prey, piece, offer, inCheck, checker } = cursor;
      const { findsAggressor } = m.name({ findsAggressor: task.is('firstAggressor', 'nextAggressor') });
      const { findsVictim, capturesOnly, filters, ourKing, targetIsEmpty } = m.name({
        findsVictim: task.is('victim'),
        capturesOnly: wanted.quiescent.unless(inCheck),
        // En passant can take a checker from beside its line, so then every reply is tried.
        filters: inCheck.unless(rights.enPassant.possible),
        targetIsEmpty: findsAggressor.and(prey.is('none')),
        ourKing: bySide(turn, (colour) => kings[colour]),
      });
      const isSixthRank = rankOfSquare(target).eq(mux(turn.is('white'), FileOrRank.of(5), 2));
      const isEnPassant = rights.enPassant.possible.and(
        rights.enPassant.file.eq(fileOfSquare(target)),
        isSixthRank,
      );
      const array = m.instance('array', sharedArray, {
        position,
        castles: openCastlings(position, () => inCheck),
        target,
        king: ourKing,
        question: {
          side: mux(task.is('check'), otherSide(turn), turn),
          piecesSend: findsVictim,
          targetIsOpen: targetIsEmpty.unless(isEnPassant),
        },
      });

      // One rectangle trims the mask: victims stay inside the king's and the checker's, and aggressors lose
      // the one that moved last.
      const inRectangle = rectangle(m, 'trim', (axis, line) =>
        mux(
          findsVictim,
          spans(axis(ourKing), axis(checker), line).or(filters.not()),
          axis(offer.from)
            .eq(line)
            .and(axis === fileOfSquare || task.is('nextAggressor')),
        ),
      );
      const kept = inRectangle.xor(onlyIf(findsVictim.not(), EVERY_SQUARE));
      const reopened = onlyIf(task.isNot('victim', 'nextAggressor'), array.ours);
      const { open, stopsCheck, nonPawnsCount } = m.name({
        open: mask.and(kept).and(array.sends.not()).or(reopened),
        stopsCheck: findsVictim.or(
          filters.not(),
          equal(headingOf(target, ourKing), headingOf(checker, ourKing)),
        ),
        nonPawnsCount: findsVictim.or(capturesOnly.and(targetIsEmpty).not()),
      });

      // Whoever was hit, is of use in this node and is still open asks the arbiter.
      const special = { occupied: occupiedSquares(m, board), enPassant: enPassantSquares(m, position) };
      const { sought, soughtByPawns } = soughtSquares(m, special, capturesOnly);
      const listening = (victims: SquareSet): SquareSet => array.ours.or(onlyIf(findsVictim, victims));
      const byOthers = onlyIf(nonPawnsCount, onlyIf(stopsCheck, array.byPiece).or(array.byKing));
      const byPawn = onlyIf(stopsCheck, array.byPawn);
      const { asking } = m.name({
        asking: open.and(listening(sought).and(byOthers).or(listening(soughtByPawns).and(byPawn))),
      });
      const killer = bestFavourite(wanted, (to) => findsVictim.or(target.eq(to)));
      const choice = m.instance('choice', sharedArbiter(rule, options, arbiter), {
        board,
        asking,
        forVictim: findsVictim,
        killer: mux(findsVictim, killer.to, killer.from),
        hasKiller: killer.valid.and(findsVictim.or(target.eq(killer.to).and(targetIsEmpty))),
        ...preferencesOf(m, options, wanted),
      });
      const { found } = choice;

      // Each task's answer decides the next task.
      const { next } = m.wires({ next: Cursor });
      const onTask = (name: Like<Task>, body: () => void): void => void m.when(task.is(name), body);
      const then = (ifFound: Like<Task>, otherwise: Like<Task>): void =>
        next.task.set(mux(found, Task.of(ifFound), otherwise));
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
        next.task.set('victim');
        next.inCheck.set(found);
        next.checker.set(choice.square);
      });
      onTask('victim', () => {
        then('firstAggressor', 'finished');
        next.target.set(choice.square);
        next.prey.set(choice.kind);
      });
      m.when(findsAggressor, () => {
        next.task.set(mux(several(asking.bits()), Task.of('nextAggressor'), 'victim'));
        next.offer.set(offerOf(choice, target, prey));
        next.piece.set(choice.kind);
      });

      // The array works on while a move is being made, so the cursor is stacked one task further on.
      const move = m.wire('move', moveOf(offer, piece));
      const { stays, again } = sameSquares(offer, move, capturesOnly, steering);
      const stacked = mux(stays, { ...cursor, mask: next.mask, offer: again }, next);
      const resumed = plyStack(m, 'cursors', stacked, step);
      const offered = onOffer(move, io.replay);
      const made = steering === undefined ? offered : mux(steering.pass, NULL_MOVE, offered);
      const walk = m
        .when(step.start, () => cursor.set(ROOT))
        .elseWhen(step.make, () => cursor.set(cursorAfter(made, ourKing)))
        .elseWhen(step.unmake, () => cursor.set(resumed));
      if (steering === undefined) walk.elseWhen(offer.valid.not(), () => cursor.set(next));
      else {
        walk
          .elseWhen(steering.rewind, () =>
            cursor.set({ ...ROOT, task: 'victim', target: ourKing, inCheck, checker }),
          )
          .elseWhen(steering.skip.or(offer.valid.not()), () => cursor.set(stacked));
      }
      // There is no target yet, so the square that seemed to send must not leave the mask.
      m.when(task.is('begin'), () => cursor.mask.set(EVERY_SQUARE));

      generated.set({
        ready: task.isNot('begin', 'transit', 'legality', 'check'),
        legal: task.isNot('illegal'),
        inCheck,
        hasMove: offer.valid,
        move: offered,
        exhausted: task.is('finished').unless(offer.valid),
      });
    },
  });
}
