import { defineModule, mux } from '../../../compiler/hdl/index.ts';
import { COLOURS } from '../../chess/pieces.ts';
import { holds } from '../../parts/signals.ts';
import { Kings } from '../../parts/shapes.ts';
import { CHANGE } from './change.ts';

export const kingTracker = defineModule('board_kings', {
  doc: 'Where the kings stand.',
  inputs: CHANGE,
  outputs: { kings: Kings },
  body(m, { load, move, mover, make, unmake, kings }) {
    const { on } = m.regs({ on: Kings }, { reset: false });
    const { square } = m.name({ square: mux(load.place, load.square, mux(unmake, move.from, move.to)) });
    for (const colour of COLOURS) {
      const moves = make.or(unmake).and(mover.is(colour), move.piece.is('king'));
      m.when(moves.or(load.place.and(holds(load.piece, colour, 'king'))), () => on[colour].set(square));
    }
    kings.set(on);
  },
});
