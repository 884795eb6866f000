import { defineModule, mux } from '../../../compiler/hdl/index.ts';
import { COLOURS } from '../../chess/pieces.ts';
import { holds } from '../../signals/chess.ts';
import { Kings } from '../../signals/moves.ts';
import { CHANGE, eitherWay, type Follower, type Latest } from './change.ts';

export const kingTracker = (latest: Latest): Follower<{ kings: typeof Kings }> =>
  defineModule('board_kings', {
    doc: 'Where the kings stand.',
    inputs: CHANGE,
    outputs: { kings: Kings },
    body(m, { load, delta: { removed, added }, make, unmake, kings }) {
      const { on } = m.regs({ on: Kings }, { reset: false });
      const reached = eitherWay(latest, { make, unmake }, added.mover.square, removed.mover.square);
      const { square } = m.name({ square: mux(load.place, load.square, reached) });
      for (const colour of COLOURS) {
        const moves = make.or(unmake).and(holds(removed.mover.piece, colour, 'king'));
        m.when(moves.or(load.place.and(holds(load.piece, colour, 'king'))), () => on[colour].set(square));
      }
      kings.set(on);
    },
  });
