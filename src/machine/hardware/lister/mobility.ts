import { any, type Bool, defineModule, mux } from '../../../compiler/hdl/index.ts';
import { type Direction, KNIGHT_JUMPS, opposite, STEPS } from '../../chess/squares.ts';
import { SquareSet } from '../../signals/chess.ts';
import { DIAGONALS, STRAIGHTS } from '../../signals/mesh.ts';
import { PositionState } from '../../signals/moves.ts';
import { squaresWith } from '../../signals/squareSets.ts';
import { isEnPassantTarget } from '../generator/wiring.ts';

export const mobility = defineModule('mobility', {
  doc: `The mover's men that have a pseudo-legal move, so that no cycle is spent on the others. The first step of
    a move shows that, so no ray is needed.`,
  inputs: { position: PositionState },
  outputs: { movable: SquareSet },
  body(m, { position, movable }) {
    const { board, turn } = position;
    const squares = squaresWith(m, 'canMove', (at) => {
      const { kind, side } = board.at(at.square);
      const { empty } = m.name({ empty: kind.is('none') });
      const { free, prey } = m.name({
        free: empty.or(side.isNot(turn)),
        prey: side.isNot(turn).unless(empty).or(isEnPassantTarget(position, at)),
      });
      const towards = (signal: Bool, ...directions: readonly Direction[]): Bool =>
        any(directions.map((direction) => at.arriving(signal, STEPS[opposite(direction)])));
      const { straight, diagonal, jumps, advances } = m.name({
        straight: towards(free, ...STRAIGHTS),
        diagonal: towards(free, ...DIAGONALS),
        jumps: any(KNIGHT_JUMPS.map((jump) => at.arriving(free, jump))),
        advances: mux(
          turn.is('white'),
          towards(empty, 'n').or(towards(prey, 'ne', 'nw')),
          towards(empty, 's').or(towards(prey, 'se', 'sw')),
        ),
      });
      return any([
        straight.and(kind.is('rook', 'queen', 'king')),
        diagonal.and(kind.is('bishop', 'queen', 'king')),
        jumps.and(kind.is('knight')),
        advances.and(kind.is('pawn')),
      ]).unless(free);
    });
    movable.set(squares);
  },
});
