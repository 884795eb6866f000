/**
 * A pawn of the mover sends a `push` ahead. An empty square on the mover's
 * `thirdRank` passes a push on, which makes the double step. A square is `reached`
 * if it is empty and `pushed` at, or if a pawn `hits` it from the side and it holds
 * an enemy or is the `enPassant` square.
 */
import { Piece, Side } from 'cassius';
import { Bool, defineModule } from 'cassius/hdl';

export default defineModule('pawns', {
  inputs: {
    piece: Piece,
    turn: Side,
    thirdRank: Bool,
    enPassant: Bool,
    pushed: Bool,
    hits: Bool,
  },
  outputs: { push: Bool, reached: Bool },
  body(m, io) {
    io.push.set(false);
    io.reached.set(io.pushed);
  },
});
