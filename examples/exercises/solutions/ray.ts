import { Piece, Side } from 'cassius';
import { Bool, defineModule } from 'cassius/hdl';

export default defineModule('ray', {
  inputs: { piece: Piece, turn: Side, arriving: Bool },
  outputs: { leaving: Bool },
  body(m, io) {
    const empty = io.piece.kind.is('none');
    const ours = io.piece.side.is(io.turn).unless(empty);
    const starts = ours.and(io.piece.kind.is('rook', 'queen'));
    io.leaving.set(starts.or(io.arriving.and(empty)));
  },
});
