/** Square control for a design whose generator does not know both sides' attacks, as in Belle's slow evaluation. */
import { Bool, defineModule, mux } from '../../../compiler/hdl/index.ts';
import { Board, bySide, otherSide, Piece, Side, SquareSet } from '../../signals/chess.ts';
import { neighbours } from '../../signals/geometry.ts';
import { anyRay, forwards, Incoming, Outgoing, rays, slidesOf } from '../../signals/mesh.ts';
import { Attacks, Kings } from '../../signals/moves.ts';
import { eachSquare } from '../../signals/squareSets.ts';
import { wireMesh } from '../generator/wiring.ts';

const controlSquare = defineModule('control_square', {
  doc: 'One square of the control array. A piece of the given side sends its attacks, and any square hears them.',
  inputs: { piece: Piece, side: Side, incoming: Incoming },
  outputs: { outgoing: Outgoing, controlled: Bool },
  body(m, { piece, side, incoming, outgoing, controlled }) {
    const { empty, sends } = m.name({ empty: piece.kind.is('none'), sends: piece.side.is(side) });
    outgoing.set({
      ray: rays(incoming, empty, slidesOf(m, piece, sends)),
      knight: sends.and(piece.kind.is('knight')),
      pawn: forwards(side, sends.and(piece.kind.is('pawn'))),
      push: { north: false, south: false },
    });
    controlled.set(anyRay(incoming).or(incoming.knights.any(), incoming.pawns.any()));
  },
});

export const controlArray = defineModule('control_array', {
  doc: `The squares that each side attacks. The 64 circuits serve White and Black in turn, and a register keeps
    the other's answer, so both are there one clock edge after the board has changed.`,
  inputs: { board: Board, kings: Kings },
  outputs: { attacks: Attacks },
  body(m, { board, kings, attacks }) {
    const { side } = m.regs({ side: Side });
    side.set(otherSide(side));
    const { controlled } = eachSquare(m, 'square', (at) => {
      const chip = m.instance('chip', controlSquare, { piece: board.at(at.square), side });
      wireMesh(at, chip);
      return { controlled: chip.controlled };
    });
    const byKing = neighbours(
      m,
      'king',
      bySide(side, (colour) => kings[colour]),
    );
    const now = m.wire('now', SquareSet.from(controlled).or(byKing));
    const earlier = m.delay('earlier', now);
    attacks.set({ white: mux(side.is('white'), now, earlier), black: mux(side.is('white'), earlier, now) });
  },
});
