import { DIRECTIONS, ports } from 'cassius';
import { any, defineModule } from 'cassius/hdl';

export default defineModule('victim', {
  ...ports.victimSquare,
  body(m, io) {
    const { piece, turn, incoming, outgoing } = io;
    const empty = piece.kind.is('none');
    const ours = piece.side.is(turn).unless(empty);

    for (const way of DIRECTIONS) {
      const starts = ours.and(
        piece.kind.is(way.length === 1 ? 'rook' : 'bishop', 'queen'),
      );
      outgoing.ray[way].set(starts.or(incoming.ray[way].and(empty)));
    }
    outgoing.knight.set(ours.and(piece.kind.is('knight')));
    for (const way of ['north', 'south'] as const) {
      const pawn = ours.and(
        piece.kind.is('pawn'),
        turn.is(way === 'north' ? 'white' : 'black'),
      );
      outgoing.pawn[way].set(pawn);
      outgoing.push[way].set(pawn.or(incoming.push[way].and(empty, io.thirdRank)));
    }

    const pieceHits = any(DIRECTIONS.map((way) => incoming.ray[way])).or(
      incoming.knights.any(),
    );
    const isPrey = io.enPassant.or(empty.or(ours).not());
    const steps = incoming.push.north.or(incoming.push.south).and(empty);
    io.attacked.set(pieceHits.or(incoming.pawns.any()));
    io.byPiece.set(pieceHits.unless(ours));
    io.byPawn.set(steps.or(incoming.pawns.any().and(isPrey)));
  },
});
