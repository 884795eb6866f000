/** A move in 16 bits: the origin in bits 0-5, the target in 6-11, and the kind of a promotion in 12-14. */
import { KNIGHT } from '../chess/pieces.ts';
import type { UciMove } from '../chess/position.ts';
import { SQUARE_NAMES, squareNumber, type SquareName } from '../chess/squares.ts';

export const NO_MOVE = 0;

const PROMOTION_LETTERS = 'nbrq';
const UCI_MOVE = /^([a-h][1-8])(?!\1)([a-h][1-8])([nbrq])?$/;

/** Null for text that is no move in UCI notation. */
export function encodeMove(move: UciMove): number | null {
  const match = UCI_MOVE.exec(move);
  if (!match) return null;
  const [, origin, target, letter] = match;
  const promotion = letter ? KNIGHT + PROMOTION_LETTERS.indexOf(letter) : 0;
  return squareNumber(origin as SquareName) | (squareNumber(target as SquareName) << 6) | (promotion << 12);
}

/** Null for bits that no move has. */
export function decodeMove(code: number): UciMove | null {
  const origin = code & 63;
  const target = (code >> 6) & 63;
  const promotion = code >> 12;
  const letter = PROMOTION_LETTERS.charAt(promotion - KNIGHT);
  if (origin === target || (promotion !== 0 && letter === '')) return null;
  return SQUARE_NAMES[origin] + SQUARE_NAMES[target] + letter;
}
