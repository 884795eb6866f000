import {
  arbiter,
  Bool,
  defineModule,
  lookup,
  mux,
  pack,
  several,
  UInt,
} from '../../../compiler/hdl/index.ts';
import { Board, Kind, Side, Square, SquareSet } from '../../signals/chess.ts';
import { decoder } from '../../signals/geometry.ts';
import { Move, rankOfSquare } from '../../signals/moves.ts';
import { PROMOTIONS } from '../generator/offer.ts';

export const targetQueue = defineModule('target_queue', {
  doc: `Hands out one piece's moves, one a cycle, from a1 up. It takes the next piece in the cycle in which the last
    move goes.`,
  inputs: {
    clear: Bool,
    fills: Bool,
    board: Board,
    turn: Side,
    origin: Square,
    kind: Kind,
    targets: SquareSet,
    taken: Bool,
  },
  outputs: { hasMove: Bool, move: Move, hasRoom: Bool },
  portDocs: { fills: 'The origin, its kind and its targets count, if there is room.' },
  body(m, io) {
    const { left, from, piece, promotes, promotionStep } = m.regs(
      { left: SquareSet, from: Square, piece: Kind, promotes: Bool, promotionStep: UInt(2) },
      { reset: false },
    );
    const asking = left.bits().map((bit) => pack([bit]).asUInt());
    const first = arbiter(
      m,
      'first',
      asking,
      io.board.items.map(({ kind }) => kind),
    );
    io.hasMove.set(first.found);
    io.move.set({
      from,
      to: first.index,
      piece,
      captured: first.payload,
      promotion: mux(promotes, lookup(promotionStep, Kind, PROMOTIONS), 'none'),
    });

    const { targetIsDone } = m.name({ targetIsDone: io.taken.and(promotes.not().or(promotionStep.all())) });
    io.hasRoom.set(first.found.not().or(targetIsDone.unless(several(left.bits()))));
    m.when(io.clear, () => left.set(0))
      .elseWhen(io.hasRoom, () => left.set(mux(io.fills, io.targets, 0)))
      .elseWhen(targetIsDone, () => left.set(left.and(decoder(m, 'done', first.index).not())));
    m.when(io.hasRoom, () => {
      from.set(io.origin);
      piece.set(io.kind);
      promotes.set(
        io.kind.is('pawn').and(rankOfSquare(io.origin).eq(mux(io.turn.is('white'), UInt(3).of(6), 1))),
      );
      promotionStep.set(0);
    }).elseWhen(io.taken, () => promotionStep.set(promotionStep.add(1)));
  },
});
