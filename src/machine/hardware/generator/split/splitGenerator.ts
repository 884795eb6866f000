import { Bool, choose, defineModule, mux, several } from '../../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import { plyStack } from '../../plyStack.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import type { OwnModules } from '../../../parts/replaceable.ts';
import { bySide, otherSide, type Square, type SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { Attacks, Castles, Kings, type PositionState } from '../../../parts/shapes.ts';
import { openCastlings } from '../castling.ts';
import { moveOf, offerOf, sameSquares } from '../offer.ts';
import { bestFavourite, preferencesOf } from '../preferences.ts';
import type { OrderingOptions } from '../../../parts/orderings.ts';
import { isSteered, Steering } from '../steering.ts';
import { onlyWith } from '../../optional.ts';
import type { SearchOptions } from '../../../parts/searchOptions.ts';
import { Generated, generatorInputs, type GeneratorInputs } from '../../../parts/generatorPorts.ts';
import {
  EVERY_SQUARE,
  isEnPassantTarget,
  menOf,
  occupiedSquares,
  onlyIf,
  soughtSquares,
  squareSet,
} from '../wiring.ts';
import { aggressorArbiter, victimArbiter } from './arbiters.ts';
import { aggressorArrayOf, threatArrayOf, victimArrayOf } from './arrays.ts';
import { Cursor, NEW_NODE, Progress, Victim } from './cursor.ts';

/** The mask, less the victim and the aggressor found last. A fresh victim opens the mover's squares again. */
function openSquares(
  m: ModuleBuilder,
  { board, turn }: PositionState,
  cursor: Cursor,
  target: Square,
): SquareSet {
  const { started } = m.name({ started: cursor.victim.progress.is('started') });
  const isTarget = decoder(m, 'victim', target);
  const isOrigin = decoder(m, 'origin', cursor.offer.from, started);
  const done = squareSet((square) => isTarget(square).or(isOrigin(square)));
  return cursor.mask.and(done.not()).or(onlyIf(started.not(), menOf(board, turn)));
}

type SplitGenerator = ModuleDefinition<
  GeneratorInputs & { kings: typeof Kings; steering: typeof Steering },
  { generated: typeof Generated; attacks: typeof Attacks; targetIsDefended: typeof Bool }
>;

export function splitGenerator(
  stackPlies: number,
  rule: PriorityRule,
  own: OwnModules = {},
  options: SearchOptions & OrderingOptions = {},
): SplitGenerator {
  return defineModule('generator', {
    doc: `The move generator, as a pipeline of two stages: while the aggressor array works on one victim, the
      victim array finds the next. It offers a move every cycle, and has the next one ready after an unmake.`,
    inputs: {
      ...generatorInputs(stackPlies, options),
      kings: Kings,
      ...onlyWith(isSteered(options), { steering: Steering }),
    },
    outputs: {
      generated: Generated,
      attacks: Attacks,
      ...onlyWith(options.safeCaptures, { targetIsDefended: Bool }),
    },
    body(m, io) {
      const { position, kings, step, wanted, generated, attacks } = io;
      const steering = isSteered(options) ? io.steering : undefined;
      const { board, turn } = position;
      const { killer } = wanted;
      const { cursor, entering, legal } = m.regs(
        { cursor: Cursor, entering: Bool, legal: Bool },
        { reset: false },
      );
      const { victim, offer, inCheck } = cursor;

      const { ourKing, theirKing } = m.name({
        ourKing: bySide(turn, (colour) => kings[colour]),
        theirKing: bySide(otherSide(turn), (colour) => kings[colour]),
      });

      // Until there is a victim, the king is the target: that shows what it sees, and whether it is in check.
      const { target } = m.name({ target: mux(victim.progress.is('unknown'), ourKing, victim.square) });
      const { castles } = m.wires({ castles: Castles });
      const { aggressors, kingReaches, sights } = m.instance(
        'attackers',
        aggressorArrayOf(own.aggressorSquare),
        {
          position,
          castles,
          ourKing,
          target,
        },
      );
      const threats = m.instance('threats', threatArrayOf(own.threatSquare), {
        board,
        turn,
        theirKing,
        target,
        sights,
      });
      const { threatened, targetIsAttacked: isDefended } = threats;
      castles.set(openCastlings(position, (square) => threatened.bit(square)));
      const { open, capturesOnly } = m.name({
        open: openSquares(m, position, cursor, target),
        capturesOnly: wanted.quiescent.unless(inCheck),
      });

      // Stage 1: the next victim. An empty square that is not attacked blocks no check.
      const victims = m.instance('victims', victimArrayOf(own.victimSquare), {
        position,
        castles,
        ourKing,
        theirKing,
      });
      const { sought, soughtByPawns } = m.name(soughtSquares(position, capturesOnly));
      const { occupied } = m.name({ occupied: occupiedSquares(board) });
      const { forKing, forPieces, forPawns } = m.name({
        forKing: victims.byKing.and(threatened.not()),
        forPieces: victims.byPiece.and(mux(inCheck, occupied.or(threatened), EVERY_SQUARE)),
        forPawns: victims.byPawn.and(soughtByPawns),
      });
      const nextVictim = m.instance('victimChoice', victimArbiter(rule, options), {
        board,
        asking: open.and(forKing.or(forPieces).and(sought).or(forPawns)),
        killer: killer.to,
        hasKiller: killer.valid,
        ...preferencesOf(m, options, wanted),
      });

      // Stage 2: the next aggressor for the victim in hand.
      const { prey } = victim;
      const { hasVictim } = m.name({ hasVictim: victim.progress.is('fresh', 'started') });
      // Whether it is defended is known last, so it is joined last.
      const { isSought } = m.name({ isSought: prey.isNot('none').or(capturesOnly.not()) });
      const { kingMay, piecesMay } = m.name({
        kingMay: kingReaches.and(isSought).unless(isDefended),
        piecesMay: isSought.unless(inCheck.and(prey.is('none'))).or(inCheck.and(isDefended)),
      });
      const permitted = squareSet((square) => piecesMay.or(board.at(square).kind.is('pawn')));
      const king = squareSet(decoder(m, 'king', ourKing, kingMay));
      const { asking } = m.name({ asking: aggressors.and(permitted).or(king).and(open) });
      const favourite = bestFavourite(options, wanted, (to) => victim.square.eq(to));
      const nextAggressor = m.instance('aggressorChoice', aggressorArbiter(rule, options), {
        board,
        asking,
        killer: favourite.from,
        hasKiller: favourite.valid.and(victim.square.eq(favourite.to), prey.is('none')),
        ...onlyWith(options.unordered, { unordered: wanted.unordered }),
      });

      // A node's first victim is picked before check is known. In check, the mask keeps only the squares that
      // may answer it, and the victim is picked again. A pawn that checks is among the men next to the king.
      const { foundCheck, answers, victimLasts } = m.name({
        foundCheck: entering.and(threats.targetIsAttacked),
        answers: threats.stopsCheck
          .or(forKing)
          .or(victims.byKing.and(occupied))
          .or(squareSet((square) => isEnPassantTarget(position, square))),
        victimLasts: hasVictim.and(several(asking.bits())),
      });
      const progress = choose(
        Progress,
        [
          [foundCheck, 'unknown'],
          [nextVictim.found, 'fresh'],
        ],
        'none',
      );
      const { move, advanced } = m.name({
        move: moveOf(offer, board.at(offer.from).kind),
        advanced: Cursor.of({
          mask: open,
          victim: mux(victimLasts, Victim.of({ ...victim, progress: 'started' }), {
            progress,
            square: nextVictim.square,
            prey: nextVictim.kind,
          }),
          offer: offerOf({ ...nextAggressor, found: hasVictim.and(asking.any()) }, victim.square, prey),
          offerIsDefended: isDefended,
          inCheck: inCheck.or(foundCheck),
        }),
      });

      const { stays, again } = sameSquares(offer, move, capturesOnly, steering);
      const stacked = mux(stays, { ...cursor, mask: open, offer: again }, advanced);
      const resumed = plyStack(m, 'cursors', stacked, step);
      entering.set(step.start.or(step.make, steering?.rewind ?? false));
      legal.set(victims.findsKing.not());
      const walk = m
        .when(step.start.or(step.make), () => cursor.set(NEW_NODE))
        .elseWhen(step.unmake, () => cursor.set(resumed));
      const moveOn = (next: Cursor) => () => cursor.set({ ...next, mask: mux(foundCheck, answers, open) });
      if (steering === undefined) walk.elseWhen(offer.valid.not(), moveOn(advanced));
      else {
        walk
          .elseWhen(steering.rewind, () => cursor.set({ ...NEW_NODE, inCheck }))
          .elseWhen(steering.skip.or(offer.valid.not()), moveOn(stacked));
      }
      if (options.safeCaptures) io.targetIsDefended.set(cursor.offerIsDefended);

      const exhausted = victim.progress.is('none').unless(offer.valid);
      generated.set({ ready: entering.not(), legal, inCheck, hasMove: offer.valid, move, exhausted });
      attacks.white.set(mux(turn.is('white'), victims.attacked, threatened));
      attacks.black.set(mux(turn.is('white'), threatened, victims.attacked));
    },
  });
}
