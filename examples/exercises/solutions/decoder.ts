import { Piece, Side } from 'cassius';
import { Bool, defineModule } from 'cassius/hdl';

export default defineModule('decoder', {
  inputs: { piece: Piece, turn: Side },
  outputs: { empty: Bool, ours: Bool, theirs: Bool },
  body(m, io) {
    const empty = io.piece.kind.is('none');
    const ours = io.piece.side.is(io.turn).unless(empty);
    io.empty.set(empty);
    io.ours.set(ours);
    io.theirs.set(ours.or(empty).not());
  },
});
