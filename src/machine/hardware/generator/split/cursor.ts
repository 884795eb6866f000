/** Where the split generator has got to in one node. This is all that it stacks for a ply. */
import { Bool, Enum, Struct, type ValueOf } from '../../../../compiler/hdl/index.ts';
import { Kind, Square, SquareSet } from '../../../signals/chess.ts';
import { Offer } from '../offer.ts';
import { EVERY_SQUARE } from '../wiring.ts';

/** The victim has yet to be found; has had no aggressor yet; has had some; or there are no more. */
export const Progress = Enum('Victim', ['unknown', 'fresh', 'started', 'none']);

export const Victim = Struct({ progress: Progress, square: Square, prey: Kind });

/**
 * Victims are never the mover's squares and aggressors always are, so one `mask` serves both: a set bit is a
 * victim not yet reached, or a piece that has not yet gone to the current victim.
 */
export const Cursor = Struct({
  mask: SquareSet,
  victim: Victim,
  offer: Offer,
  offerIsDefended: Bool,
  inCheck: Bool,
});
export type Cursor = ValueOf<typeof Cursor>;

export const NEW_NODE = Cursor.of({ ...Cursor.zero, mask: EVERY_SQUARE });
