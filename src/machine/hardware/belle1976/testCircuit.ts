import { Bool, defineModule, mux } from '../../../compiler/hdl/index.ts';
import { Piece, Side } from '../../signals/chess.ts';
import { Castles } from '../../signals/moves.ts';
import { FIRST_JUMP, heads, OffsetCount } from './offsets.ts';

export const testCircuit = defineModule('test_circuit', {
  doc: `Looks at the pieces on "from" and "to", and says whether the first has a pseudo-legal move to the second.
    While it guards a king on "from", it asks the same backwards: can the piece on "to" come here?`,
  inputs: {
    guarding: Bool,
    turn: Side,
    origin: Piece,
    target: Piece,
    offset: OffsetCount,
    onBoard: Bool,
    far: Bool,
    onHomeRank: Bool,
    enPassant: Bool,
    castles: Castles,
  },
  outputs: { passes: Bool, goesOn: Bool },
  portDocs: {
    onBoard: 'The offset has not led off the board.',
    far: '"to" is more than one step from "from".',
    goesOn: 'One more step the same way is worth a test.',
  },
  body(m, io) {
    const { guarding, turn, target, offset, far, castles } = io;
    const { actor, empty, isJump } = m.name({
      actor: mux(guarding, target, io.origin),
      empty: target.kind.is('none'),
      isJump: offset.ge(FIRST_JUMP),
    });
    const { straight, diagonal, forwards } = m.name({
      straight: heads(offset, 'n', 'e', 's', 'w'),
      diagonal: heads(offset, 'ne', 'se', 'sw', 'nw'),
      forwards: mux(
        turn.is('white').xor(guarding),
        heads(offset, 'nw', 'n', 'ne'),
        heads(offset, 'sw', 's', 'se'),
      ),
    });
    const is = actor.kind.is.bind(actor.kind);
    const { slides, jumps, steps, takes, pushes, castling } = m.name({
      slides: is('rook', 'queen').and(straight).or(is('bishop', 'queen').and(diagonal)),
      jumps: is('knight').and(isJump),
      steps: is('king').unless(isJump, far),
      takes: is('pawn').and(diagonal, forwards).unless(far),
      pushes: is('pawn').and(straight, forwards, empty),
      castling: is('king').and(
        heads(offset, 'e')
          .and(castles.whiteShort.or(castles.blackShort))
          .or(heads(offset, 'w').and(castles.whiteLong.or(castles.blackLong))),
      ),
    });
    const { moversOnTarget } = m.name({ moversOnTarget: target.side.is(turn).unless(empty) });
    const { attacks, moves } = m.name({
      attacks: moversOnTarget.and(slides.or(jumps, steps, takes)),
      moves: slides
        .or(jumps, steps, castling, pushes, takes.and(empty.not().or(io.enPassant)))
        .unless(moversOnTarget),
    });
    const { secondStep } = m.name({ secondStep: castling.or(pushes.and(io.onHomeRank)).unless(far) });
    io.passes.set(io.onBoard.and(mux(guarding, attacks, moves)));
    io.goesOn.set(io.onBoard.and(empty, mux(guarding, isJump.not(), slides.or(secondStep))));
  },
});
