import { defineModule, mux, UInt } from '../../../compiler/hdl/index.ts';
import { COLOURS } from '../../chess/pieces.ts';
import { Census, COUNTED_KINDS, holds } from '../../parts/signals.ts';
import { isEnPassant } from '../../parts/shapes.ts';
import { CHANGE } from './change.ts';

export const boardCensus = defineModule('board_census', {
  doc: 'Counts the pieces as they come and go, which takes far less logic than counting 64 squares.',
  inputs: CHANGE,
  outputs: { census: Census },
  body(m, { load, move, mover, make, unmake, census }) {
    const { counts } = m.regs({ counts: Census }, { reset: false });
    const { taken, promotes } = m.name({
      taken: mux(isEnPassant(move), 'pawn', move.captured),
      promotes: move.promotion.isNot('none'),
    });
    census.set(counts);

    for (const colour of COLOURS) {
      for (const kind of COUNTED_KINDS) {
        const count = counts[colour][kind];
        const gains = mover.is(colour).and(move.promotion.is(kind));
        const loses = mux(mover.is(colour), promotes.and(kind === 'pawn'), taken.is(kind));
        const up = load.place.and(holds(load.piece, colour, kind)).or(make.and(gains), unmake.and(loses));
        const down = make.and(loses).or(unmake.and(gains));
        m.when(load.clear, () => count.set(0)).elseWhen(up.or(down), () =>
          count.set(count.add(mux(down, UInt(4).of(1).neg(), 1))),
        );
      }
    }
  },
});
