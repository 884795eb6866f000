import { PIECE_KINDS, type PieceKind } from '../chess/pieces.ts';
import type { SquareName } from '../chess/squares.ts';

export interface VictimCandidate {
  readonly square: SquareName;
  /** What stands there, or null on an empty square. */
  readonly piece: Exclude<PieceKind, 'king'> | null;
  /** The square is empty and is the killer move's target. */
  readonly killer: boolean;
}

export interface AggressorCandidate {
  readonly square: SquareName;
  readonly piece: PieceKind;
  /** The victim is the killer's, and the killer move starts here. */
  readonly killer: boolean;
}

/**
 * The move order. Each function gives a whole number from 0 to `MAX_PRIORITY`; the highest goes first, and
 * the lower square wins a tie. The compiler tabulates both, so they must depend on nothing else.
 */
export interface PriorityRule {
  victim(candidate: VictimCandidate): number;
  aggressor(candidate: AggressorCandidate): number;
}

export const MAX_PRIORITY = 254;

/** Belle's order, with a killer: most valuable victim first, least valuable aggressor first. */
export const stockPriorityRule: PriorityRule = {
  victim: ({ piece, killer }) => (piece === null ? Number(killer) : 2 + PIECE_KINDS.indexOf(piece)),
  aggressor: ({ piece, killer }) => (killer ? 6 : 5 - PIECE_KINDS.indexOf(piece)),
};
