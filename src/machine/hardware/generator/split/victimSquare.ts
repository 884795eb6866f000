import { defineModule } from '../../../../compiler/hdl/index.ts';
import { victimSquarePorts } from '../../../ports/squarePorts.ts';
import { anyRay, forwards, pushes, rays, slidesOf } from '../../../signals/mesh.ts';

export const victimSquare = defineModule('victim_square', {
  doc: "One square of find-victim. The mover's piece sends its moves out; any other square listens for them.",
  ...victimSquarePorts,
  body(m, io) {
    const { piece, turn, incoming } = io;
    const { empty } = m.name({ empty: piece.kind.is('none') });
    const { ours } = m.name({ ours: piece.side.is(turn).unless(empty) });

    const slides = slidesOf(m, piece, ours);
    const pawnWays = forwards(turn, m.wire('isOurPawn', ours.and(piece.kind.is('pawn'))));
    io.outgoing.set({
      ray: rays(incoming, empty, slides),
      knight: ours.and(piece.kind.is('knight')),
      pawn: pawnWays,
      push: pushes(pawnWays, incoming, empty.and(io.thirdRank)),
    });

    const { pieceHits, pawnHits, pawnPushes } = m.name({
      pieceHits: anyRay(incoming).or(incoming.knights.any()),
      pawnHits: incoming.pawns.any(),
      pawnPushes: incoming.push.north.or(incoming.push.south),
    });
    io.attacked.set(pieceHits.or(pawnHits));
    io.byPiece.set(pieceHits.unless(ours));
    io.byPawn.set(pawnPushes.and(empty).or(pawnHits.and(io.enPassant), pawnHits.unless(empty, ours)));
  },
});
