import { any, Bool, choose, defineModule, mux, pack, Struct, UInt } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import type { Castling } from '../../chess/position.ts';
import { fileOf } from '../../chess/squares.ts';
import { bySide, Kind, otherSide, SquareSet } from '../../signals/chess.ts';
import { CASTLING_SQUARES } from '../../signals/geometry.ts';
import { Kings, plyStack, PositionState, rankOfSquare, ShortMove, Step } from '../../signals/moves.ts';
import { squaresWith } from '../../signals/squareSets.ts';
import { openCastlings } from '../generator/castling.ts';
import { EVERY_SQUARE } from '../generator/wiring.ts';
import { bitScan } from './bitScan.ts';
import { charmArray } from './charmArray.ts';
import { Answer, Filter, lowBits, Order, Place } from './shapes.ts';

/** What `threats` finds out. It is stacked, so it holds again after a move is unmade. */
const Danger = Struct({ inCheck: Bool, onShortSide: Bool, onLongSide: Bool });
const KINGS_FILE = 4;

const ALL_CAPTURES = Filter.of({
  captures: true,
  quiet: false,
  promotions: false,
  pawns: true,
  nobles: true,
});

/** The kinds go down from queen to pawn, and then to none. */
function lesser(kind: Kind): Kind {
  return Kind.from(UInt(3).from(kind).sub(1));
}

const inputs = { position: PositionState, kings: Kings, order: Order };
const outputs = { generated: Answer, operates: Bool };

export function charm(
  stackPlies: number,
): ModuleDefinition<typeof inputs & { step: Shape<Step> }, typeof outputs> {
  return defineModule('charm', {
    doc: `The chess array module: the array, the set that it last gave, the bit-scan unit and the move register.
      Each operation takes one cycle, except "next move", whose states ask the array and scan its answers.`,
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs,
    portDocs: { operates: "The array's answer is used in this cycle." },
    body(m, { position, kings, order, step, generated, operates }) {
      const { board, turn } = position;
      const { members, found, move, danger, wanted, prey, fresh } = m.regs(
        {
          members: SquareSet,
          found: Bool,
          move: ShortMove,
          danger: Danger,
          wanted: Filter,
          prey: Kind,
          fresh: Bool,
        },
        { reset: false },
      );
      const { piece, occupant, operand } = m.name({
        piece: board.at(move.from),
        occupant: board.at(move.to),
        operand: lowBits(Place, order.operand),
      });
      const array = m.instance('array', charmArray, {
        position,
        castles: openCastlings(position, (square) =>
          fileOf(square) === KINGS_FILE
            ? danger.inCheck
            : fileOf(square) > KINGS_FILE
              ? danger.onShortSide
              : danger.onLongSide,
        ),
      });
      const scan = m.instance('scan', bitScan);

      // Next move: the same pawn's next promotion, or else the target's next attacker, or else the next target.
      const is = m.name({
        nextMoveAsked: order.operation.is('nextMove'),
        noMoveYet: pack([move]).eq(0),
        morePromotions: move.promotion.is('queen', 'rook', 'bishop').and(wanted.quiet),
        pawnMoved: piece.kind.is('pawn'),
        hit: scan.found,
        noTargetLeft: prey.is('none').or(array.members.eq(0)),
      });
      const takeOrder = (): void => {
        move.set(lowBits(ShortMove, order.operand));
        wanted.set(order.filter);
      };
      const seek = (kind: Kind | 'queen', isFresh: boolean) => () => {
        prey.set(kind);
        fresh.set(isFresh);
      };
      const promoteToLesser = (): void => {
        move.promotion.set(lesser(move.promotion));
        found.set(true);
      };
      const takeOrigin = (promotion: Kind | 'none') => () =>
        move.set({ ...move, from: scan.square, promotion });
      const takeTarget = (): void => move.to.set(scan.square);
      const [afresh, goOn] = [() => fresh.set(true), () => fresh.set(false)];
      const onLastRank = rankOfSquare(move.to).eq(0).or(rankOfSquare(move.to).eq(7));
      const state = m.fsm('state', {
        idle: { exits: [{ if: is.nextMoveAsked, do: takeOrder, goto: 'resume' }] },
        resume: {
          doc: 'The last move and the board tell how far the generation had got.',
          exits: [
            { if: is.noMoveYet, do: seek('queen', true), goto: 'targets' },
            { if: is.morePromotions, do: promoteToLesser, goto: 'idle' },
            { if: is.pawnMoved, do: seek(occupant.kind, false), goto: 'pawns' },
            { do: seek(occupant.kind, false), goto: 'nobles' },
          ],
        },
        targets: {
          doc: "The whole board's targets, one kind of prey at a time.",
          exits: [
            { if: is.hit, do: [takeTarget, afresh], goto: 'pawns' },
            { if: is.noTargetLeft, goto: 'idle' },
            { do: seek(lesser(prey), true), goto: 'targets' },
          ],
        },
        pawns: {
          doc: "The target's attackers, through the pawn filter.",
          exits: [
            { if: is.hit, do: takeOrigin(mux(onLastRank, Kind.of('queen'), 'none')), goto: 'idle' },
            { do: afresh, goto: 'nobles' },
          ],
        },
        nobles: {
          doc: "The target's attackers, through the noble filter.",
          exits: [
            { if: is.hit, do: takeOrigin('none'), goto: 'idle' },
            { do: goOn, goto: 'targets' },
          ],
        },
      });

      const { idle, threats, scans, seeksTarget } = m.name({
        idle: state.is('idle'),
        threats: order.operation.is('threats'),
        scans: order.operation.is('scan'),
        seeksTarget: state.is('targets'),
      });
      const ownFilter = Filter.of({
        ...wanted,
        pawns: wanted.pawns.and(state.isNot('nobles')),
        nobles: wanted.nobles.and(state.isNot('pawns')),
      });
      array.question.set({
        side: mux(threats, otherSide(turn), turn),
        backwards: order.operation.is('attackers').or(state.is('pawns', 'nobles')),
        threats,
        filter: choose(
          Filter,
          [
            [threats, ALL_CAPTURES],
            [idle, order.filter],
          ],
          ownFilter,
        ),
      });
      array.place.set({
        square: mux(idle, operand.square, move.to),
        everywhere: mux(idle, operand.everywhere.or(threats), seeksTarget),
      });
      const holdsPrey = squaresWith(m, 'holdsPrey', ({ square }) => board.at(square).kind.is(prey));
      scan.members.set(mux(scans, members, array.members.and(mux(seeksTarget, holdsPrey, EVERY_SQUARE))));
      scan.after.set({
        square: mux(idle, operand.square, mux(seeksTarget, move.to, move.from)),
        everywhere: mux(idle, operand.everywhere.or(scans.not()), fresh),
      });

      operates.set(order.operation.is('attackers', 'targets', 'threats').or(state.isNot('idle', 'resume')));
      m.when(operates, () => members.set(array.members));
      m.when(operates.or(scans), () => found.set(scan.found));
      m.when(scans, () => move.from.set(scan.square));
      m.when(order.writesMove, () => move.set(lowBits(ShortMove, order.result)));

      const isBarred = (white: Castling, black: Castling): Bool =>
        bySide(turn, (colour) => {
          const { transit, target } = CASTLING_SQUARES[colour === 'white' ? white : black];
          return any([transit, target].map((square) => array.members.bit(square)));
        });
      const earlier = plyStack(m, 'dangers', danger, step);
      m.when(step.start, () => {
        danger.set(Danger.zero);
        move.set(ShortMove.zero);
        members.set(0);
        found.set(false);
      })
        .elseWhen(step.unmake, () => danger.set(earlier))
        .elseWhen(threats, () =>
          danger.set({
            inCheck: array.members.bit(bySide(turn, (colour) => kings[colour])),
            onShortSide: isBarred('whiteShort', 'blackShort'),
            onLongSide: isBarred('whiteLong', 'blackLong'),
          }),
        );

      generated.set({
        busy: idle.not(),
        found,
        inCheck: danger.inCheck,
        move: { ...move, piece: piece.kind, captured: occupant.kind },
        piece,
      });
      m.probe({ operates });
    },
  });
}
