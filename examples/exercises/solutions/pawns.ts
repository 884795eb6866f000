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
    const empty = io.piece.kind.is('none');
    const ours = io.piece.side.is(io.turn).unless(empty);
    const steps = io.pushed.and(empty);
    const isPrey = io.enPassant.or(empty.or(ours).not());
    io.push.set(ours.and(io.piece.kind.is('pawn')).or(steps.and(io.thirdRank)));
    io.reached.set(steps.or(io.hits.and(isPrey)));
  },
});
