import { Bool, defineModule, lookup, mux } from '../../../compiler/hdl/index.ts';
import { COLOURS, opponentOf } from '../../chess/pieces.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { Board, otherSide, Piece, type Kind } from '../../parts/signals.ts';
import { CASTLING_SQUARES, decoder, ownRank } from '../geometry.ts';
import { fileOfSquare, isEnPassant } from '../../parts/shapes.ts';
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
  body(m, { load, move, mover, make, unmake, board }) {
    const { on } = m.regs({ on: Board }, { reset: false });
    board.set(on);

    const movers = (kind: Kind): Piece => Piece.of({ kind, side: mover });
    const victim = mux(move.captured.is('none'), Piece.zero, { kind: move.captured, side: otherSide(mover) });
    const arriving = movers(mux(move.promotion.is('none'), move.piece, move.promotion));
    const { moving, to, origin, target } = m.name({
      moving: make.or(unmake),
      to: mux(load.place, load.square, move.to),
      origin: mux(unmake, movers(move.piece), Piece.zero),
      target: mux(load.place, load.piece, mux(unmake, victim, arriving)),
    });
    const isOrigin = decoder(m, 'from', move.from, moving);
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

    const { takesEnPassant } = m.name({ takesEnPassant: moving.and(isEnPassant(move)) });
    for (const colour of COLOURS) {
      const pawn = mux(unmake, Piece.of({ kind: 'pawn', side: opponentOf(colour) }), Piece.zero);
      for (const square of SQUARES.filter((candidate) => ownRank(colour, candidate) === 5)) {
        const isTaken = takesEnPassant.and(mover.is(colour), fileOfSquare(move.to).eq(fileOf(square)));
        m.when(isTaken, () => on.at(square).set(pawn));
      }
    }

    for (const [name, { colour, king, transit, target: landing, rook }] of Object.entries(CASTLING_SQUARES)) {
      const castles = m.wire(`${name}Castles`, isOrigin(king).and(move.piece.is('king'), isTarget(landing)));
      m.when(castles, () => {
        on.at(rook).set(mux(unmake, Piece.of({ kind: 'rook', side: colour }), Piece.zero));
        on.at(transit).set(mux(unmake, Piece.zero, { kind: 'rook', side: colour }));
      });
    }
  },
});
