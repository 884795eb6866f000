import { DIRECTIONS, ports } from 'cassius';
import { any, defineModule } from 'cassius/hdl';

export default defineModule('aggressor', {
  ...ports.aggressorSquare,
  body(m, io) {
    const { piece, turn, incoming, outgoing } = io;
    const empty = piece.kind.is('none');

    for (const way of DIRECTIONS)
      outgoing.ray[way].set(io.isTarget.or(incoming.ray[way].and(empty)));
    outgoing.knight.set(io.isTarget);
    for (const way of ['north', 'south'] as const) {
      const sends = io.isTarget.and(turn.is(way === 'south' ? 'white' : 'black'));
      outgoing.pawn[way].set(sends.and(empty.not().or(io.enPassant)));
      outgoing.push[way].set(
        sends.or(incoming.push[way].and(io.thirdRank)).and(empty),
      );
    }

    const slides = DIRECTIONS.map((way) =>
      incoming.ray[way].and(
        piece.kind.is(way.length === 1 ? 'rook' : 'bishop', 'queen'),
      ),
    );
    const jumps = incoming.knights.any().and(piece.kind.is('knight'));
    const advances = incoming.pawns
      .any()
      .or(incoming.push.north, incoming.push.south)
      .and(piece.kind.is('pawn'));
    io.canMove.set(any([...slides, jumps, advances]).and(piece.side.is(turn)));
  },
});
