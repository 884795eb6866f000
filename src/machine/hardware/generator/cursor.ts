/** Where the generator has got to in one node. This is all that it stacks for a ply. */
import { Bool, Enum, lookup, mux, Struct, UInt, type ValueOf } from '../../../compiler/hdl/index.ts';
import { Kind, Square, SquareSet, type Board } from '../../parts/signals.ts';
import { Move, rankOfSquare } from '../shapes.ts';
import { Movers } from './arbiters.ts';

/** The victim has yet to be found; has had no aggressor yet; has had some; or there are no more. */
export const Progress = Enum('Victim', ['unknown', 'fresh', 'started', 'none']);

export const Victim = Struct({ progress: Progress, square: Square, movers: Movers });

const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'] as const;

export const Offer = Struct({
  valid: Bool,
  from: Square,
  to: Square,
  captured: Kind,
  promotionStep: UInt(2),
});
export type Offer = ValueOf<typeof Offer>;

/**
 * Victims are never the mover's squares and aggressors always are, so one `mask` serves both: a set bit is a
 * victim not yet reached, or a piece that has not yet gone to the current victim.
 */
export const Cursor = Struct({ mask: SquareSet, victim: Victim, offer: Offer, inCheck: Bool });
export type Cursor = ValueOf<typeof Cursor>;

export const EVERY_SQUARE = SquareSet.zero.not();

export const NEW_NODE = Cursor.of({
  mask: EVERY_SQUARE,
  victim: { progress: 'unknown', square: 0, movers: Movers.zero },
  offer: Offer.zero,
  inCheck: false,
});

export function moveOf({ from, to, captured, promotionStep }: Offer, board: Board): Move {
  const piece = board.at(from).kind;
  const rank = rankOfSquare(to);
  const promotes = piece.is('pawn').and(rank.eq(0).or(rank.eq(7)));
  return Move.of({
    from,
    to,
    piece,
    captured,
    promotion: mux(promotes, lookup(promotionStep, Kind, PROMOTIONS), 'none'),
  });
}
