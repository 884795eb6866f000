/** Where the shared generator has got to in one node, and what it asks the array next. */
import { Bool, choose, Enum, mux, pack, Struct, UInt, type ValueOf } from '../../../../compiler/hdl/index.ts';
import { Kind, Square, SquareSet } from '../../../signals/chess.ts';
import { fileOfSquare, isCastling, rankOfSquare, type Move } from '../../../signals/moves.ts';
import { Offer } from '../offer.ts';
import { EVERY_SQUARE } from '../wiring.ts';

export const Task = Enum('Task', [
  // At the root only: look up the opponent's king.
  'begin',
  // After castling only: can the square that the king crossed be taken?
  'transit',
  // Can the opponent's king be taken?
  'legality',
  // Can the mover's?
  'check',
  'victim',
  'firstAggressor',
  'nextAggressor',
  'finished',
  'illegal',
]);
export type Task = ValueOf<typeof Task>;

/** The mask serves victims and aggressors alike, as in the split generator. */
export const Cursor = Struct({
  mask: SquareSet,
  task: Task,
  target: Square,
  /** What stands on the victim's square, and on the offer's origin. */
  prey: Kind,
  piece: Kind,
  offer: Offer,
  inCheck: Bool,
  checker: Square,
});
export type Cursor = ValueOf<typeof Cursor>;

const FRESH = {
  mask: EVERY_SQUARE,
  prey: Kind.zero,
  piece: Kind.zero,
  offer: Offer.zero,
  inCheck: false,
  checker: 0,
};

export const ROOT = Cursor.of({ ...FRESH, task: 'begin', target: 0 });

/** `king` is where the mover's king stands before the move. */
export function cursorAfter(move: Move, king: Square): Cursor {
  const { piece, to } = move;
  const castles = isCastling(move);
  const transit = Square.from(pack([mux(fileOfSquare(to).bit(2), UInt(3).of(5), 3), rankOfSquare(to)]));
  const target = choose(
    Square,
    [
      [castles, transit],
      [piece.is('king'), to],
    ],
    king,
  );
  return Cursor.of({ ...FRESH, task: mux(castles, Task.of('transit'), 'legality'), target });
}
