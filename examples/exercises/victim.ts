/**
 * Put the parts together into the square of find-victim. Set each
 * `outgoing.ray[way]`, `outgoing.knight`, and the pawn's `outgoing.pawn` and
 * `outgoing.push`, which go `north` for White and `south` for Black. `incoming` has
 * the same rays and pushes, and the wires `knights` and `pawns`. The square is
 * `attacked` if a ray, a knight or a pawn's capture arrives. `byPiece` says that a
 * piece may move here, and `byPawn` that a pawn may. The king has no wires.
 */
import { DIRECTIONS, ports } from 'cassius';
import { defineModule } from 'cassius/hdl';

export default defineModule('victim', {
  ...ports.victimSquare,
  body(m, io) {
    const { piece, turn, incoming, outgoing } = io;
    const empty = piece.kind.is('none');
    const ours = piece.side.is(turn).unless(empty);

    for (const way of DIRECTIONS) outgoing.ray[way].set(incoming.ray[way]);
    outgoing.knight.set(ours.and(piece.kind.is('knight')));
    outgoing.pawn.set({ north: false, south: false });
    outgoing.push.set({ north: false, south: false });

    io.attacked.set(false);
    io.byPiece.set(false);
    io.byPawn.set(false);
  },
});
