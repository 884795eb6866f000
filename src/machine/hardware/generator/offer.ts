/** The move that a generator has found and the search has yet to make. */
import { Bool, lookup, mux, Struct, UInt, type ValueOf } from '../../../compiler/hdl/index.ts';
import { Kind, Square } from '../../signals/chess.ts';
import { Move, rankOfSquare } from '../../signals/moves.ts';
import type { ReplayedMove, Steering } from '../../signals/steering.ts';

export const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'] as const;

export const Offer = Struct({
  valid: Bool,
  from: Square,
  to: Square,
  captured: Kind,
  promotionStep: UInt(2),
});
export type Offer = ValueOf<typeof Offer>;

export function offerOf(aggressor: { found: Bool; square: Square }, to: Square, captured: Kind): Offer {
  return Offer.of({ valid: aggressor.found, from: aggressor.square, to, captured, promotionStep: 0 });
}

export function moveOf({ from, to, captured, promotionStep }: Offer, piece: Kind): Move {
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

/** The same pawn has another promotion to come. */
export function promotesAgain({ promotion }: Move, queensOnly: Bool): Bool {
  return promotion.isNot('none', 'knight').unless(queensOnly);
}

export function nextPromotion(offer: Offer): Offer {
  return Offer.of({ ...offer, promotionStep: offer.promotionStep.add(1) });
}

/**
 * Whether the cursor stays on this move's squares, and the offer if it does. A move that is kept comes again as it is,
 * and a pawn goes on to its next promotion.
 */
export function sameSquares(
  offer: Offer,
  move: Move,
  queensOnly: Bool,
  steering: Steering | undefined,
): { stays: Bool; again: Offer } {
  const promotes = promotesAgain(move, queensOnly);
  if (steering === undefined) return { stays: promotes, again: nextPromotion(offer) };
  return {
    stays: steering.keep.or(offer.valid.and(promotes)),
    again: mux(steering.keep, offer, nextPromotion(offer)),
  };
}

/** The move that a make would make: the generator's own, unless one is being made again. */
export function onOffer(move: Move, replay: ReplayedMove | undefined): Move {
  return replay ? mux(replay.valid, replay.move, move) : move;
}
