import { Bool, choose, defineModule, mux, several } from '../../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import { stack } from '../../../../compiler/hdl/parts/stack.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import type { OwnModules } from '../../../parts/replaceable.ts';
import type { SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { Attacks, followingStep, type PositionState } from '../../../parts/shapes.ts';
import { openCastlings } from '../castling.ts';
import { moveOf, offerOf, sameSquares } from '../offer.ts';
import { bestFavourite, preferencesOf } from '../preferences.ts';
import type { OrderingOptions } from '../../../parts/orderings.ts';
import { isSteered, Steering } from '../steering.ts';
import { onlyWith } from '../../optional.ts';
import type { SearchOptions } from '../../../parts/searchOptions.ts';
import { Generated, generatorInputs, type GeneratorInputs } from '../../../parts/generatorPorts.ts';
import { EVERY_SQUARE, isEnPassantTarget, soughtSquares, squareSet } from '../wiring.ts';
import { aggressorArbiter, victimArbiter } from './arbiters.ts';
import { aggressorArrayOf, threatArrayOf, victimArrayOf } from './arrays.ts';
import { Cursor, NEW_NODE, Progress, Victim } from './cursor.ts';

/** The mask, less the victim and the aggressor found last. A fresh victim opens the mover's squares again. */
function openSquares(
  m: ModuleBuilder,
  { board, turn }: PositionState,
  { mask, victim, offer }: Cursor,
): SquareSet {
  const isVictim = decoder(m, 'victim', victim.square, victim.progress.isNot('unknown'));
  const isOrigin = decoder(m, 'origin', offer.from);
  const { reopens } = m.name({ reopens: victim.progress.isNot('started') });
  return squareSet((square) => {
    const { kind, side } = board.at(square);
    const ours = side.is(turn).and(kind.isNot('none'));
    return mux(
      ours,
      reopens.or(mask.bit(square).unless(isOrigin(square))),
      mask.bit(square).unless(isVictim(square)),
    );
  });
}

type SplitGenerator = ModuleDefinition<
  GeneratorInputs & { steering: typeof Steering },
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
      ...onlyWith(isSteered(options), { steering: Steering }),
    },
    outputs: {
      generated: Generated,
      attacks: Attacks,
      ...onlyWith(options.safeCaptures, { targetIsDefended: Bool }),
    },
    body(m, io) {
      const { position, step, wanted, generated, attacks } = io;
      const steering = isSteered(options) ? io.steering : undefined;
      const { board, turn } = position;
      const { killer } = wanted;
      const { cursor, entering, legal } = m.regs(
        { cursor: Cursor, entering: Bool, legal: Bool },
        { reset: false },
      );
      const { victim, offer, inCheck } = cursor;

      const threats = m.instance('threats', threatArrayOf(own.threatSquare), { board, turn });
      const { castles, open, capturesOnly } = m.name({
        castles: openCastlings(position, (square) => threats.threatened.bit(square)),
        open: openSquares(m, position, cursor),
        capturesOnly: wanted.quiescent.unless(inCheck),
      });

      // Stage 1: the next victim. Moves that leave the king attacked are ruled out where that is cheap.
      const victims = m.instance('victims', victimArrayOf(own.victimSquare), { position, castles });
      const { sought, soughtByPawns } = m.name(soughtSquares(position, capturesOnly));
      const enPassant = squareSet((square) => isEnPassantTarget(position, square));
      const { answers } = m.name({ answers: mux(inCheck, threats.stopsCheck.or(enPassant), EVERY_SQUARE) });
      const nextVictim = m.instance('victimChoice', victimArbiter(rule, options), {
        board,
        forKing: open.and(victims.byKing).and(sought).and(threats.threatened.not()),
        forOthers: open.and(victims.byPiece.and(sought).or(victims.byPawn.and(soughtByPawns))).and(answers),
        killer: killer.to,
        hasKiller: killer.valid,
        ...preferencesOf(m, options, wanted),
      });

      // Stage 2: the next aggressor for the victim in hand.
      const { aggressors } = m.instance('attackers', aggressorArrayOf(own.aggressorSquare), {
        position,
        castles,
        target: victim.square,
      });
      const { prey, hasVictim } = m.name({
        prey: board.at(victim.square).kind,
        hasVictim: victim.progress.is('fresh', 'started'),
      });
      const may = m.name({
        kingMay: hasVictim.and(victim.movers.king),
        pawnsMay: hasVictim.and(victim.movers.others),
        piecesMay: hasVictim.and(victim.movers.others).unless(capturesOnly.and(prey.is('none'))),
      });
      const permitted = squareSet((square) => {
        const { kind } = board.at(square);
        return mux(kind.is('king'), may.kingMay, mux(kind.is('pawn'), may.pawnsMay, may.piecesMay));
      });
      const { asking } = m.name({ asking: aggressors.and(open).and(permitted) });
      const favourite = bestFavourite(options, wanted, (to) => victim.square.eq(to));
      const nextAggressor = m.instance('aggressorChoice', aggressorArbiter(rule, options), {
        board,
        asking,
        killer: favourite.from,
        hasKiller: favourite.valid.and(victim.square.eq(favourite.to), prey.is('none')),
        ...onlyWith(options.unordered, { unordered: wanted.unordered }),
      });

      // A node's first victim is picked before check is known; in check, it is picked again.
      const { foundCheck, victimLasts } = m.name({
        foundCheck: entering.and(threats.inCheck),
        victimLasts: several(asking.bits()),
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
            movers: nextVictim.movers,
          }),
          offer: offerOf(nextAggressor, victim.square, prey),
          inCheck: inCheck.or(foundCheck),
        }),
      });

      const { stays, again } = sameSquares(offer, move, capturesOnly, steering);
      const stacked = mux(stays, { mask: open, victim, offer: again, inCheck }, advanced);
      const resumed = stack(m, 'cursors', stacked, followingStep(step));
      entering.set(step.start.or(step.make));
      legal.set(victims.findsKing.not());
      const walk = m
        .when(step.start.or(step.make), () => cursor.set(NEW_NODE))
        .elseWhen(step.unmake, () => cursor.set(resumed));
      if (steering === undefined) walk.elseWhen(offer.valid.not(), () => cursor.set(advanced));
      else {
        walk
          .elseWhen(steering.rewind, () => cursor.set({ ...NEW_NODE, inCheck }))
          .elseWhen(steering.skip.or(offer.valid.not()), () => cursor.set(stacked));
      }
      if (options.safeCaptures) io.targetIsDefended.set(threats.threatened.bit(offer.to));

      const exhausted = victim.progress.is('none').unless(offer.valid);
      generated.set({ ready: entering.not(), legal, inCheck, hasMove: offer.valid, move, exhausted });
      attacks.white.set(mux(turn.is('white'), victims.attacked, threats.threatened));
      attacks.black.set(mux(turn.is('white'), threats.threatened, victims.attacked));
    },
  });
}
