import { Bits, bitsFor, defineModule, lookup, mux, pack, UInt } from '../../../compiler/hdl/index.ts';
import { fileOf, rankOf, SQUARES } from '../../chess/squares.ts';
import { Board, Piece } from '../../signals/chess.ts';
import { PIECES_ASIDE } from '../../signals/delta.ts';
import { decoder } from '../../signals/geometry.ts';
import { bySquare, eachSquare } from '../../signals/squareSets.ts';
import { CHANGE, eitherWay, type Follower, type Latest } from './change.ts';

/**
 * No move joins two squares of one bus, so a bus can carry what its square is to hold, be that the origin or the target.
 * That takes eleven multiplexers in place of 64.
 */
const BUSES = 11;
const Bus = UInt(bitsFor(BUSES - 1));
const busOf = (square: number): number => (fileOf(square) + 3 * rankOf(square)) % BUSES;

export const boardSquares = (latest: Latest): Follower<{ board: typeof Board }> =>
  defineModule('board_squares', {
    doc: 'The 64 squares. Any move, castling and en passant included, is made or unmade in one cycle.',
    inputs: CHANGE,
    outputs: { board: Board },
    body(m, { load, delta, make, unmake, board }) {
      const { removed, added } = delta;
      const byWay = (made: Piece, unmade: Piece): Piece => eitherWay(latest, { make, unmake }, made, unmade);
      const { targetWasEmpty } = m.name({
        targetWasEmpty: delta.isAside.or(removed.other.piece.kind.is('none')),
      });
      const victim = mux(targetWasEmpty, Piece.zero, removed.other.piece);
      const { moving, to, origin, target } = m.name({
        moving: make.or(unmake),
        to: mux(load.place, load.square, added.mover.square),
        origin: byWay(Piece.zero, removed.mover.piece),
        target: mux(load.place, load.piece, byWay(added.mover.piece, victim)),
      });
      const isOrigin = decoder(m, 'from', removed.mover.square, moving);
      const isTarget = decoder(m, 'to', to, moving.or(load.place));
      const servesTarget = m.wire(
        'servesTarget',
        lookup(
          to,
          Bits(2 ** Bus.width),
          SQUARES.map((square) => 1 << busOf(square)),
        ),
      );
      const { buses } = m.row('bus', 2 ** Bus.width, ({ index }) => ({
        buses: mux(servesTarget.bit(index), target, origin),
      }));

      // Only one piece can leave or reach each square from aside, so that needs no bus.
      const isLeft = decoder(m, 'aside', removed.other.square, moving.and(delta.isAside));
      const { castles } = m.name({ castles: moving.and(added.rook.piece.kind.isNot('none')) });
      const { pieces } = eachSquare(m, 'square', (at) => {
        const on = m.reg('on', Piece, { reset: false });
        const aside = (end: 'from' | 'to'): Piece =>
          bySquare(at, Piece, (square) => {
            const { kind = 'none', side = 'white' } =
              PIECES_ASIDE.find((piece) => piece[end] === square) ?? {};
            return { kind, side };
          });
        const ownBus = m.wire('ownBus', bySquare(at, Bus, busOf), 'Constants of this square.');
        const [leaver, lander] = (['from', 'to'] as const).map((end) =>
          Piece.from(m.wire(`${end}Aside`, pack([aside(end)]))),
        );

        m.when(isTarget.bit(at.square).or(isOrigin.bit(at.square)), () => on.set(buses.at(ownBus)));
        m.when(leaver.kind.isNot('none').and(isLeft.bit(at.square)), () => on.set(byWay(Piece.zero, leaver)));
        m.when(lander.kind.isNot('none').and(castles, added.rook.square.eq(at.square)), () =>
          on.set(byWay(lander, Piece.zero)),
        );
        return { pieces: on };
      });
      board.set(pieces);
    },
  });
