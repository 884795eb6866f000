/**
 * A square holds a `piece`, with a `kind` and a `side`. Say whether the square is
 * `empty`, whether its piece is `ours`, that is, of the side whose `turn` it is, or
 * whether it is `theirs`. An empty square has the kind `'none'` and the side
 * `'white'`. A signal is a wire and not a value, so combine signals with
 * `a.and(b)`, `a.or(b)` and `a.not()`, and not with `&&`, `||` and `!`.
 */
import { Piece, Side } from 'cassius';
import { Bool, defineModule } from 'cassius/hdl';

export default defineModule('decoder', {
  inputs: { piece: Piece, turn: Side },
  outputs: { empty: Bool, ours: Bool, theirs: Bool },
  body(m, io) {
    io.empty.set(io.piece.kind.is('none'));
    io.ours.set(false);
    io.theirs.set(false);
  },
});
