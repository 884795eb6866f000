import type { Colour, PieceCode } from './pieces.ts';
import type { SquareName } from './squares.ts';

/** A castling right is the bit `1 << index`, in the order of a FEN's `KQkq`. */
export const CASTLINGS = ['whiteShort', 'whiteLong', 'blackShort', 'blackLong'] as const;
export type Castling = (typeof CASTLINGS)[number];

/** Plain data, so that it can cross to another thread. */
export interface Position {
  /** 64 entries, by square number. */
  readonly board: readonly PieceCode[];
  readonly turn: Colour;
  readonly castling: number;
  /** The square that a pawn has just passed over. */
  readonly enPassant: SquareName | null;
  readonly halfmoveClock: number;
  readonly fullmoveNumber: number;
}

/** A move in UCI notation: `e2e4`, `e1g1`, `a7a8q`. */
export type UciMove = string;
