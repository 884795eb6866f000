import { Bool, choose, defineModule, mux } from '../../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import {
  Generated,
  generatorInputs,
  type GeneratorInputs,
  type GeneratorSettings,
} from '../../../ports/generatorPorts.ts';
import type { OwnModules } from '../../../ports/replaceable.ts';
import { bySide, otherSide, type Square, type SquareSet } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { Attacks, Castles, plyStack, type PositionState } from '../../../signals/moves.ts';
import { openCastlings } from '../castling.ts';
import { moveOf, onOffer, sameSquares } from '../offer.ts';
import { menOf, onlyIf } from '../wiring.ts';
import { aggressorStage } from './aggressorStage.ts';
import { aggressorArrayOf, threatArrayOf, victimArrayOf } from './arrays.ts';
import { Cursor, NEW_NODE, Progress, Victim } from './cursor.ts';
import { victimStage } from './victimStage.ts';

/** The mask, less the victim and the aggressor found last. A fresh victim opens the mover's squares again. */
function openSquares(
  m: ModuleBuilder,
  { board, turn }: PositionState,
  cursor: Cursor,
  target: Square,
): SquareSet {
  const { started } = m.name({ started: cursor.victim.progress.is('started') });
  const done = decoder(m, 'victim', target).or(decoder(m, 'origin', cursor.offer.from, started));
  return cursor.mask.and(done.not()).or(onlyIf(started.not(), menOf(m, 'ours', board, turn)));
}

type SplitGenerator = ModuleDefinition<
  GeneratorInputs,
  { generated: typeof Generated; attacks: typeof Attacks } & Partial<
    Record<'targetIsDefended' | 'isLastCapture', typeof Bool>
  >
>;

export function splitGenerator(
  settings: GeneratorSettings,
  rule: PriorityRule,
  own: OwnModules = {},
): SplitGenerator {
  return defineModule('generator', {
    doc: `The move generator, as a pipeline of two stages: while the aggressor array works on one victim, the
      victim array finds the next. It offers a move every cycle, and has the next one ready after an unmake.`,
    inputs: generatorInputs(settings),
    outputs: {
      generated: Generated,
      attacks: Attacks,
      ...(settings.tellsDefended && { targetIsDefended: Bool }),
      ...(settings.isSteered && { isLastCapture: Bool }),
    },
    body(m, io) {
      const { position, kings, step, wanted, steering, replay, generated, attacks } = io;
      const { board, turn } = position;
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
      const ours = { position, castles, ourKing };
      const attackers = m.instance('attackers', aggressorArrayOf(own.aggressorSquare), { ...ours, target });
      const theirs = { board, turn, theirKing, target, sights: attackers.sights };
      const threats = m.instance('threats', threatArrayOf(own.threatSquare), theirs);
      const victims = m.instance('victims', victimArrayOf(own.victimSquare), { ...ours, theirKing });
      const { threatened, targetIsAttacked } = threats;
      castles.set(openCastlings(position, (square) => threatened.bit(square)));

      const { open, capturesOnly } = m.name({
        open: openSquares(m, position, cursor, target),
        capturesOnly: wanted.quiescent.unless(inCheck),
      });
      const shunsDefendedPawns = settings.tellsDefended ? steering?.shunsDefendedPawns : undefined;
      const filters = { open, capturesOnly, shunsDefendedPawns };
      const inputs = { m, rule, settings, position, wanted, cursor, ourKing, filters };
      const nextVictim = victimStage(inputs, victims, threats);
      const { offer: nextOffer, victimLasts } = aggressorStage(inputs, attackers, targetIsAttacked);

      // A node's first victim is picked before check is known. In check, the mask keeps only the squares that
      // may answer it, and the victim is picked again.
      const { foundCheck } = m.name({ foundCheck: entering.and(targetIsAttacked) });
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
          offer: nextOffer,
          offerIsDefended: targetIsAttacked,
          inCheck: inCheck.or(foundCheck),
        }),
      });

      const { stays, again } = sameSquares(offer, move, capturesOnly, steering);
      const stacked = m.wire(
        'stacked',
        mux(m.wire('stays', stays), { ...cursor, mask: open, offer: again }, advanced),
      );
      const resumed = plyStack(m, 'cursors', stacked, step);
      entering.set(step.start.or(step.make, steering?.rewind ?? false));
      legal.set(victims.findsKing.not());
      const walk = m
        .when(step.start.or(step.make), () => cursor.set(NEW_NODE))
        .elseWhen(step.unmake, () => cursor.set(resumed));
      const moveOn = (next: Cursor) => () =>
        cursor.set({ ...next, mask: mux(foundCheck, nextVictim.answers, open) });
      if (steering === undefined) walk.elseWhen(offer.valid.not(), moveOn(advanced));
      else {
        walk
          .elseWhen(steering.rewind, () => cursor.set({ ...NEW_NODE, inCheck }))
          .elseWhen(steering.skip.or(offer.valid.not()), moveOn(stacked));
      }
      io.targetIsDefended?.set(cursor.offerIsDefended);
      io.isLastCapture?.set(capturesOnly.and(victim.progress.is('none')));

      const exhausted = victim.progress.is('none').unless(offer.valid);
      generated.set({
        ready: entering.not(),
        legal,
        inCheck,
        hasMove: offer.valid,
        move: onOffer(move, replay),
        exhausted,
      });
      attacks.white.set(mux(turn.is('white'), victims.attacked, threatened));
      attacks.black.set(mux(turn.is('white'), threatened, victims.attacked));
    },
  });
}
