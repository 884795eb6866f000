/**
 * One wire runs north through the squares of a file. A rook or a queen of the mover
 * starts a signal on it. An empty square passes on a signal that is `arriving` from
 * the south, and any piece stops it. Say whether a signal is `leaving` this square.
 */
import { Piece, Side } from 'cassius';
import { Bool, defineModule } from 'cassius/hdl';

export default defineModule('ray', {
  inputs: { piece: Piece, turn: Side, arriving: Bool },
  outputs: { leaving: Bool },
  body(m, io) {
    io.leaving.set(io.arriving);
  },
});
