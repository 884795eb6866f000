import { all, any, type Bool, recordOf, type BoolLike } from '../../../compiler/hdl/index.ts';
import { CASTLINGS } from '../../chess/position.ts';
import { CASTLING_SQUARES, type CastlingSquares } from '../../signals/geometry.ts';
import { Castles, type PositionState } from '../../signals/moves.ts';

/** The castlings for which the mover has the right and a clear path, and does not leave or cross `isBarred`. */
export function openCastlings(
  { board, turn, rights }: PositionState,
  isBarred: (square: number) => BoolLike,
): Castles {
  return Castles.of(
    recordOf(CASTLINGS, (name) => {
      const { colour, king, transit, path } = CASTLING_SQUARES[name];
      const isClear = all(path.map((square) => board.at(square).kind.is('none')));
      return rights.castling[name].and(turn.is(colour), isClear).unless(isBarred(king), isBarred(transit));
    }),
  );
}

/** Some open castling fits. */
export function anyCastling(castles: Castles, fits: (squares: CastlingSquares) => BoolLike): Bool {
  return any(CASTLINGS.map((name) => castles[name].and(fits(CASTLING_SQUARES[name]))));
}
