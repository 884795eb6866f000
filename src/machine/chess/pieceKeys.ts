/** The numbers of which a position's key is made. They are part of the contract in docs/design/search.md. */
import { EMPTY, KIND_MASK, KING, type PieceCode } from './pieces.ts';

export const KEY_BITS = 32;
export const LONG_KEY_BITS = 48;

function numberOf(piece: PieceCode, square: number, series: number): number {
  if ((piece & KIND_MASK) === EMPTY || (piece & KIND_MASK) > KING) return 0;
  let bits = Math.imul(1024 * series + 64 * piece + square, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** As a signed 32-bit integer; 0 for an empty square and for the codes that no piece has. */
export function pieceKey(piece: PieceCode, square: number): number {
  return numberOf(piece, square, 0);
}

/** The 16 bits that a long key has above those. */
export function upperPieceKey(piece: PieceCode, square: number): number {
  return numberOf(piece, square, 1) & 0xffff;
}
