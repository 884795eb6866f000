import { filterOf, MOVE_CLASSES } from '../../protocol/queries.ts';

export const EVERY_MOVE = filterOf(...MOVE_CLASSES);
export const CAPTURES = filterOf('captures', 'pawns', 'nobles');
/** The moves of quiescence. Without `quiet`, `nextMove` promotes only to a queen. */
export const FORCING_MOVES = CAPTURES | filterOf('promotions');
