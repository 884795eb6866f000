/** The numbers of which a position's key is made. They are part of the contract in docs/search.md. */
import { EMPTY, KIND_MASK, KING, type PieceCode } from '../chess/pieces.ts';

export const KEY_BITS = 32;

/** As a signed 32-bit integer; 0 for an empty square and for the codes that no piece has. */
export function pieceKey(piece: PieceCode, square: number): number {
  if ((piece & KIND_MASK) === EMPTY || (piece & KIND_MASK) > KING) return 0;
  let bits = Math.imul(64 * piece + square, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
