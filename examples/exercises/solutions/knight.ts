import { Piece, Side } from 'cassius';
import { Bits, Bool, defineModule } from 'cassius/hdl';

export default defineModule('knight', {
  inputs: { piece: Piece, turn: Side, knights: Bits(8) },
  outputs: { sends: Bool, reached: Bool },
  body(m, io) {
    const empty = io.piece.kind.is('none');
    const ours = io.piece.side.is(io.turn).unless(empty);
    io.sends.set(ours.and(io.piece.kind.is('knight')));
    io.reached.set(io.knights.any().unless(ours));
  },
});
