/**
 * The square that `isTarget` sends every ray and the knight's signal at once. It
 * sends the pawn's signals backwards, `south` when White is to move: `pawn` if it
 * holds a piece or is the `enPassant` square, and `push` if it is empty. Other
 * squares pass rays and pushes on as in find-victim. A piece of the mover `canMove`
 * if its own kind of signal hits it. The king has no wires.
 */
import { DIRECTIONS, ports } from 'cassius';
import { defineModule } from 'cassius/hdl';

export default defineModule('aggressor', {
  ...ports.aggressorSquare,
  body(m, io) {
    const { piece, incoming, outgoing } = io;
    const empty = piece.kind.is('none');

    for (const way of DIRECTIONS)
      outgoing.ray[way].set(incoming.ray[way].and(empty));
    outgoing.knight.set(false);
    outgoing.pawn.set({ north: false, south: false });
    outgoing.push.set({ north: false, south: false });

    io.canMove.set(false);
  },
});
