/**
 * What a move removes and adds. Its own piece leaves the origin and arrives on the target, perhaps promoted. A
 * `SideEffect` is the rest: a second piece that is removed, and in castling added again.
 *
 * | Bits  | Field                                    |
 * | ----- | ---------------------------------------- |
 * | 0-3   | the piece; 0 if the move has no such one |
 * | 4-9   | the square that it leaves                |
 * | 10-15 | the square that it reaches; 0 if taken   |
 */
import * as kinds from '../chess/pieces.ts';
import type { PieceCode } from '../chess/pieces.ts';
import { placedPiece, type MoveChange } from '../evaluation/statefulTerm.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { BLACK_PIECE, EMPTY, KIND_MASK, KING, PAWN, ROOK } = kinds;

export type SideEffect = number;
export const SIDE_EFFECT_BITS = 16;

export const pieceOf = (effect: SideEffect): PieceCode => effect & 15;
export const leftBy = (effect: SideEffect): number => (effect >> 4) & 63;
export const reachedBy = (effect: SideEffect): number => (effect >> 10) & 63;

export function sideEffectOf(squares: Uint8Array, from: number, to: number, enPassant: number): SideEffect {
  if (squares[to] !== EMPTY) return squares[to] | (to << 4);
  const piece = squares[from];
  const kind = piece & KIND_MASK;
  if (kind === PAWN && to === enPassant) return (piece ^ BLACK_PIECE) | ((to ^ 8) << 4);
  if (kind !== KING || Math.abs(to - from) !== 2) return EMPTY;
  return (piece - KING + ROOK) | ((to > from ? from + 3 : from - 4) << 4) | (((from + to) >> 1) << 10);
}

/** The same, as a term's twin is told it. */
export function changeOf(
  leaves: PieceCode,
  from: number,
  arrives: PieceCode,
  to: number,
  effect: SideEffect,
): MoveChange {
  const [removed, added] = [[placedPiece(leaves, from)], [placedPiece(arrives, to)]];
  if (effect !== EMPTY) removed.push(placedPiece(pieceOf(effect), leftBy(effect)));
  if (reachedBy(effect) !== 0) added.push(placedPiece(pieceOf(effect), reachedBy(effect)));
  return { removed, added };
}
