import { Bool, defineModule, lookup, mux } from '../../../compiler/hdl/index.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { Board, Piece } from '../../signals/chess.ts';
import { PIECES_ASIDE } from '../../signals/delta.ts';
import { decoder } from '../../signals/geometry.ts';
import { CHANGE } from './change.ts';

/**
 * No move joins two squares of one bus, so a bus can carry what its square is to hold, be that the origin or the target.
 * That takes eleven multiplexers in place of 64.
 */
const BUSES = Array.from({ length: 11 }, (_, bus) => bus);
const busOf = (square: number): number => (fileOf(square) + 3 * rankOf(square)) % BUSES.length;

export const boardSquares = defineModule('board_squares', {
  doc: 'The 64 squares. Any move, castling and en passant included, is made or unmade in one cycle.',
  inputs: CHANGE,
  outputs: { board: Board },
  body(m, { load, delta, make, unmake, board }) {
    const { removed, added } = delta;
    const { on } = m.regs({ on: Board }, { reset: false });
    board.set(on);

    const victim = mux(
      delta.isAside.or(removed.other.piece.kind.is('none')),
      Piece.zero,
      removed.other.piece,
    );
    const { moving, to, origin, target } = m.name({
      moving: make.or(unmake),
      to: mux(load.place, load.square, added.mover.square),
      origin: mux(unmake, removed.mover.piece, Piece.zero),
      target: mux(load.place, load.piece, mux(unmake, victim, added.mover.piece)),
    });
    const isOrigin = decoder(m, 'from', removed.mover.square, moving);
    const isTarget = decoder(m, 'to', to, moving.or(load.place));
    const buses = BUSES.map((bus) => {
      const servesTarget = lookup(
        to,
        Bool,
        SQUARES.map((square) => busOf(square) === bus),
      );
      return m.wire(`bus_${bus}`, mux(servesTarget, target, origin));
    });
    for (const square of SQUARES) {
      m.when(isTarget(square).or(isOrigin(square)), () => on.at(square).set(buses[busOf(square)]));
    }

    // Only one piece can leave or reach each of these squares from aside, so they need no bus.
    const isLeft = decoder(m, 'aside', removed.other.square, moving.and(delta.isAside));
    const { castles } = m.name({ castles: moving.and(added.rook.piece.kind.isNot('none')) });
    for (const { kind, side, from, to: landing } of PIECES_ASIDE) {
      const piece = Piece.of({ kind, side });
      m.when(isLeft(from), () => on.at(from).set(mux(unmake, piece, Piece.zero)));
      if (landing === undefined) continue;
      m.when(castles.and(added.rook.square.eq(landing)), () =>
        on.at(landing).set(mux(unmake, Piece.zero, piece)),
      );
    }
  },
});
