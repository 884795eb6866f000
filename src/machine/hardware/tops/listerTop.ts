/** A move generator that lists a move every cycle, since it makes none. docs/hardware/integration.md explains it. */
import { arbiter, Bool, defineModule, mux, pack, Struct } from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition } from '../../../compiler/hdl/index.ts';
import { SQUARES } from '../../chess/squares.ts';
import { holds, Kind, otherSide, Side, Square, SquareSet } from '../../signals/chess.ts';
import { decoder, neighbours } from '../../signals/geometry.ts';
import { PositionState } from '../../signals/moves.ts';
import { sparseSet, squaresWith } from '../../signals/squareSets.ts';
import { anyCastling, openCastlings } from '../generator/castling.ts';
import { EVERY_SQUARE, menOf, onlyIf } from '../generator/wiring.ts';
import { legality } from '../lister/legality.ts';
import { listerArray } from '../lister/listerArray.ts';
import { mobility } from '../lister/mobility.ts';
import { targetQueue } from '../lister/targetQueue.ts';
import { EVERY_LINE, EVERY_WAY, lineThrough, waysOf } from '../lister/ways.ts';
import { ENTRY_FIELDS, FLAG_DOCS, FLAGS, Given, offerEntry, positionOn } from './generatorPorts.ts';

const inputs = { position: Given };
const outputs = { move: Struct(ENTRY_FIELDS), ...FLAGS };

const Man = Struct({ kind: Kind, isPinned: Bool });

/** A side has one king, so each bit of his square's number is a plain OR. */
function kingOf(m: ModuleBuilder, name: string, { board }: PositionState, side: Side): Square {
  const king = squaresWith(m, name, ({ square }) => holds(board.at(square), side, 'king'));
  const withBit = (bit: number): SquareSet => sparseSet((square) => Bool.of((square >> bit) % 2 === 1));
  const bits = Array.from({ length: Square.width }, (_, bit) => king.and(withBit(bit)).any());
  return pack(bits).asUInt();
}

/** The king's steps and castlings, less those that leave, cross or reach a `barred` square. */
function kingTargets(m: ModuleBuilder, position: PositionState, king: Square, barred: SquareSet): SquareSet {
  const castles = m.wire(
    'castles',
    openCastlings(position, (square) => barred.bit(square)),
  );
  const steps = neighbours(m, 'king', king).and(menOf(m, 'ours', position.board, position.turn).not());
  const castlesTo = sparseSet((square) => anyCastling(castles, ({ target }) => target === square));
  return m.wire('kingTargets', steps.or(m.wire('castlesTo', castlesTo)).and(barred.not()));
}

export function listerTop(moves: 'legal' | 'pseudo-legal'): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('move_generator', {
    doc: `Takes a position in one cycle, and lists its ${moves} moves and then an entry that ends the list. It is a
      pipeline of three stages: pick the next man, find all his targets at once, and hand them out one by one.`,
    inputs,
    outputs,
    portDocs: FLAG_DOCS,
    body(m, io) {
      const held = m.regs(
        { game: PositionState, ourKing: Square, theirKing: Square, threatened: SquareSet, unsound: Bool },
        { reset: false },
      );
      const { waiting, hasMan, origin, man } = m.regs(
        { waiting: SquareSet, hasMan: Bool, origin: Square, man: Man },
        { reset: false },
      );
      const { defender, attackingKing } = m.regs({ defender: Side, attackingKing: Square }, { reset: false });
      const { game, ourKing, theirKing, threatened, unsound } = held;
      const { board, turn } = game;
      const { loading, verifying, surveying, listing } = m.strobes(
        'loading',
        'verifying',
        'surveying',
        'listing',
      );
      const { ends } = m.wires({ ends: Bool });
      m.fsm('state', {
        idle: { during: loading, exits: [{ if: io.position.valid, goto: 'verify' }] },
        verify: { doc: "Find the mover's attacks.", during: verifying, exits: [{ goto: 'survey' }] },
        survey: { doc: "Find the other side's.", during: surveying, exits: [{ goto: 'list' }] },
        list: { during: listing, exits: [{ if: ends.and(io.move.ready), goto: 'idle' }] },
      });
      io.position.ready.set(loading);

      const array = m.instance('array', listerArray(moves === 'legal'), {
        position: game,
        origin,
        defender,
        attackingKing,
      });
      const rules =
        array.survey && m.instance('rules', legality, { position: game, survey: array.survey, surveying });
      threatened.set(array.threatened);
      const { kingIsHit } = m.name({ kingIsHit: threatened.bit(mux(surveying, theirKing, ourKing)) });
      m.when(surveying, () => unsound.set(kingIsHit));

      // Stage 1. For legal moves it waits until the king has used the array to find checks and pins.
      const next = arbiter(
        m,
        'next',
        waiting.bits().map((bit) => pack([bit]).asUInt()),
        SQUARES.map((square) =>
          Man.of({ kind: board.at(square).kind, isPinned: rules?.pinned.bit(square) ?? false }),
        ),
      );

      // Stage 2.
      const ways = waysOf(man.kind, mux(man.isPinned, lineThrough(origin, ourKing), EVERY_LINE));
      array.ways.set(rules ? mux(surveying, EVERY_WAY, ways) : ways);
      const targets = array.targets
        .and(rules?.allowed ?? EVERY_SQUARE)
        .or(onlyIf(rules?.allowsEnPassant ?? Bool.of(true), array.enPassant))
        .or(onlyIf(man.kind.is('king'), kingTargets(m, game, ourKing, rules ? threatened : SquareSet.zero)));

      // Stage 3.
      const queue = m.instance('queue', targetQueue, {
        ...{ board, turn, origin, targets, kind: man.kind },
        clear: loading,
        fills: hasMan,
        taken: io.move.ready,
      });

      const given = m.wire('given', positionOn(io.position));
      const { movable } = m.instance('men', mobility, { position: given });
      const ours = kingOf(m, 'isOurKing', given, given.turn);
      const theirs = kingOf(m, 'isTheirKing', given, otherSide(given.turn));
      defender.set(mux(loading, otherSide(given.turn), turn));
      attackingKing.set(mux(loading, ours, theirKing));
      const picked = decoder(m, 'picked', next.index);
      m.when(loading, () => {
        game.set(given);
        ourKing.set(ours);
        theirKing.set(theirs);
        waiting.set(movable);
        hasMan.set(false);
      })
        .elseWhen(rules ? verifying : false, () => origin.set(ourKing))
        .elseWhen(queue.hasRoom.and(rules ? listing : true), () => {
          waiting.set(waiting.and(picked.not()));
          hasMan.set(next.found);
          origin.set(next.index);
          man.set(next.payload);
        });

      const { hasMove } = m.name({ hasMove: listing.and(queue.hasMove).unless(unsound) });
      ends.set(listing.and(unsound.or(queue.hasMove.or(hasMan, next.found).not())));
      offerEntry(m, io.move, { hasMove, move: queue.move, ends });
      io.in_check.set(kingIsHit.unless(unsound));
      io.illegal.set(unsound);
    },
  });
}
