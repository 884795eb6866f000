/** A game against the circuit: its moves so far, and whether it is over. */
import { formatFen, parseFen } from '../../../machine/chess/fen.ts';
import { BISHOP, EMPTY, KIND_MASK, KING, KNIGHT, opponentOf } from '../../../machine/chess/pieces.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { findUciMove, isEnPassant, isInCheck, legalMoves, play } from '../../../machine/chess/rules.ts';
import { formatSan } from '../../../machine/chess/san.ts';
import { FIFTY_MOVES } from '../../../machine/signals/job.ts';
import { capitalised } from '../words.ts';

export interface Game {
  /** The first, and one more for each move. */
  readonly positions: readonly Position[];
  readonly position: Position;
  readonly moves: readonly UciMove[];
  /** As a score sheet has them: `1. e4`, `e5`. */
  readonly sheet: readonly string[];
  readonly result: string | null;
}

/** An en-passant square that no legal move can use makes no difference. */
function repetitionKey(position: Position): string {
  const canTake =
    position.enPassant !== null && legalMoves(position).some((move) => isEnPassant(position, move));
  return formatFen({
    ...position,
    enPassant: canTake ? position.enPassant : null,
    halfmoveClock: 0,
    fullmoveNumber: 1,
  });
}

function resultOf(positions: readonly Position[], position: Position): string | null {
  if (legalMoves(position).length === 0) {
    return isInCheck(position)
      ? `Checkmate: ${capitalised(opponentOf(position.turn))} wins.`
      : 'Draw by stalemate.';
  }
  if (position.halfmoveClock >= FIFTY_MOVES) return 'Draw by the fifty-move rule.';
  const key = repetitionKey(position);
  if (positions.filter((earlier) => repetitionKey(earlier) === key).length >= 3) return 'Draw by repetition.';
  const men = position.board
    .map((piece) => piece & KIND_MASK)
    .filter((kind) => kind !== EMPTY && kind !== KING);
  const cannotMate = men.length <= 1 && men.every((kind) => kind === KNIGHT || kind === BISHOP);
  return cannotMate ? 'Draw: neither side can mate.' : null;
}

/** The game ends before the first move that is not legal. */
export function gameOf(fen: string, moveList: string): Game {
  let position = parseFen(fen);
  const positions = [position];
  const moves: UciMove[] = [];
  const sheet: string[] = [];
  for (const text of moveList.split(' ')) {
    const move = findUciMove(position, text);
    if (move === null) break;
    const number = position.turn === 'white' ? `${position.fullmoveNumber}. ` : '';
    sheet.push(number + formatSan(position, move));
    moves.push(text);
    position = play(position, move);
    positions.push(position);
  }
  return { positions, position, moves, sheet, result: resultOf(positions, position) };
}
