/** The game phase, which blends each middlegame score with its endgame score. */
import type { PieceKind } from '../chess/pieces.ts';

export const PHASE_BITS = 5;
/** The phase of the start position. A power of two, so that the blend needs no divider. */
export const FULL_PHASE = 1 << PHASE_BITS;

/** What each piece on the board, of either colour, adds to the phase. */
export const PHASE_OF: Readonly<Record<PieceKind, number>> = {
  pawn: 0,
  knight: 1,
  bishop: 1,
  rook: 3,
  queen: 6,
  king: 0,
};
