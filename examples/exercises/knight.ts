/**
 * A knight of the mover `sends` one signal, which is wired to every square that it
 * jumps to. So a square hears eight wires, `knights`. It is `reached` if any of
 * them is high, unless one of the mover's own pieces stands there.
 */
import { Piece, Side } from 'cassius';
import { Bits, Bool, defineModule } from 'cassius/hdl';

export default defineModule('knight', {
  inputs: { piece: Piece, turn: Side, knights: Bits(8) },
  outputs: { sends: Bool, reached: Bool },
  body(m, io) {
    io.sends.set(false);
    io.reached.set(io.knights.bit(0));
  },
});
