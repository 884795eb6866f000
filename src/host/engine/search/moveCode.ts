/** A move as one small number, for the tables: the origin in bits 0-5, the target in 6-11, a promotion in 12-14. */
import { pieceOfLetter, KIND_MASK, EMPTY } from '../../../machine/chess/pieces.ts';
import type { UciMove } from '../../../machine/chess/position.ts';
import { formatUci, type Move } from '../../../machine/chess/rules.ts';

export type MoveCode = number;

/** a1 to a1. It also stands for a pass. */
export const NO_CODE: MoveCode = 0;
/** The codes of moves without their promotions. */
export const SQUARE_PAIRS = 64 * 64;

export function codeOf(from: number, to: number, promotion: number): MoveCode {
  return from | (to << 6) | (promotion << 12);
}

export function moveOf(code: MoveCode): Move {
  return { from: code & 63, to: (code >> 6) & 63, promotion: code >> 12 };
}

const names = new Map<MoveCode, UciMove>();

export function uciOf(code: MoveCode): UciMove {
  let name = names.get(code);
  if (name === undefined) names.set(code, (name = formatUci(moveOf(code))));
  return name;
}

function squareAt(move: UciMove, index: number): number {
  return move.charCodeAt(index) - 97 + 8 * (move.charCodeAt(index + 1) - 49);
}

/** The text must be a move in lower case. */
export function parseCode(move: UciMove): MoveCode {
  const promotion = move.length > 4 ? (pieceOfLetter(move[4]) ?? EMPTY) & KIND_MASK : EMPTY;
  return codeOf(squareAt(move, 0), squareAt(move, 2), promotion);
}
