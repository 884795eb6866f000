/** A game in progress, and the rules that end one. */
import { formatFen } from './fen.ts';
import { BISHOP, EMPTY, KIND_MASK, KING, KNIGHT } from './pieces.ts';
import type { Position, UciMove } from './position.ts';
import { findUciMove, isEnPassant, isInCheck, legalMoves, legalMovesTo, play } from './rules.ts';
import { fileOf, rankOf, squareNumber, SQUARES } from './squares.ts';

/** A first position and the legal moves played from it, in lower case. */
export interface GameLine {
  readonly start: Position;
  readonly moves: readonly UciMove[];
}

export type Ending = 'checkmate' | 'stalemate' | 'insufficient material' | 'fifty moves' | 'repetition';

/** Every position of the game, the first and the present included. */
export function positionsOf({ start, moves }: GameLine): Position[] {
  const positions = [start];
  for (const text of moves) {
    const before = positions[positions.length - 1];
    const move = findUciMove(before, text);
    if (move === null) throw new RangeError(`${text} is not a legal move in ${formatFen(before)}.`);
    positions.push(play(before, move));
  }
  return positions;
}

export function canTakeEnPassant(position: Position): boolean {
  if (position.enPassant === null) return false;
  return legalMovesTo(position, squareNumber(position.enPassant)).some((move) => isEnPassant(position, move));
}

/** Equal for positions that the repetition rule counts as the same. */
export function repetitionKey(position: Position): string {
  const { board, turn, castling, enPassant } = position;
  return `${board.join()} ${turn} ${castling} ${canTakeEnPassant(position) ? enPassant : '-'}`;
}

/** No sequence of moves can mate: one minor piece at most, or only bishops, all on one colour. */
export function hasInsufficientMaterial({ board }: Position): boolean {
  const kindAt = (square: number): number => board[square] & KIND_MASK;
  const men = SQUARES.filter((square) => board[square] !== EMPTY && kindAt(square) !== KING);
  if (men.length === 1 && kindAt(men[0]) === KNIGHT) return true;
  const shades = new Set(men.map((square) => (fileOf(square) + rankOf(square)) & 1));
  return shades.size <= 1 && men.every((square) => kindAt(square) === BISHOP);
}

/** Why a game with these positions is over at its last, or null. Mate outranks the fifty-move rule. */
export function endingOf(positions: readonly Position[]): Ending | null {
  const last = positions[positions.length - 1];
  if (legalMoves(last).length === 0) return isInCheck(last) ? 'checkmate' : 'stalemate';
  if (hasInsufficientMaterial(last)) return 'insufficient material';
  if (last.halfmoveClock >= 100) return 'fifty moves';
  const key = repetitionKey(last);
  const recent = positions.slice(-last.halfmoveClock - 1);
  return recent.filter((position) => repetitionKey(position) === key).length >= 3 ? 'repetition' : null;
}
