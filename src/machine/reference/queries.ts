/** CHARM's answers, from docs/learn/cheops.md: every pseudo-legal move is written out, and then sifted. */
import { colourOf, EMPTY, KIND_MASK, PAWN, pieceCode } from '../chess/pieces.ts';
import type { Position } from '../chess/position.ts';
import {
  attackers,
  CASTLING_SQUARES,
  isCapture,
  isCastling,
  legalMovesTo,
  pawnStep,
} from '../chess/rules.ts';
import type { Move } from '../chess/rules.ts';
import { rankOf, SQUARE_NAMES, SQUARES, type SquareName } from '../chess/squares.ts';
import type { QueryJob } from '../protocol/jobs.ts';
import type { MoveClass } from '../protocol/queries.ts';

const moveOf = (from: number, to: number): Move => ({ from, to, promotion: EMPTY });

function attackingMoves({ board, turn, enPassant }: Position, to: number): Move[] {
  if (board[to] !== EMPTY && colourOf(board[to]) === turn) return [];
  const pawnsMay = board[to] !== EMPTY || SQUARE_NAMES[to] === enPassant;
  const origins = attackers(board, to, turn).filter((from) => pawnsMay || (board[from] & KIND_MASK) !== PAWN);
  return origins.map((from) => moveOf(from, to));
}

function pushes({ board, turn }: Position, from: number): Move[] {
  const [one, two] = [from + pawnStep(turn), from + 2 * pawnStep(turn)];
  if (board[from] !== pieceCode(turn, 'pawn') || board[one] !== EMPTY) return [];
  const isAtHome = rankOf(from) === (turn === 'white' ? 1 : 6);
  return [one, ...(isAtHome && board[two] === EMPTY ? [two] : [])].map((to) => moveOf(from, to));
}

/** A move may leave the king in check, but castling is only there if it is legal. */
function pseudoLegalMoves(position: Position): Move[] {
  const castlings = CASTLING_SQUARES.flatMap(({ kingTarget }) => legalMovesTo(position, kingTarget));
  return [
    ...SQUARES.flatMap((square) => [...attackingMoves(position, square), ...pushes(position, square)]),
    ...castlings.filter((move) => isCastling(position, move)),
  ];
}

function classesOf(position: Position, move: Move): MoveClass[] {
  const byPawn = (position.board[move.from] & KIND_MASK) === PAWN;
  const promotes = byPawn && rankOf(move.to) % 7 === 0;
  return [
    isCapture(position, move) ? 'captures' : promotes ? 'promotions' : 'quiet',
    byPawn ? 'pawns' : 'nobles',
  ];
}

export function answerQuery({ position, question, square, filter }: QueryJob): SquareName[] {
  const [given, sought] = question === 'attackers' ? (['to', 'from'] as const) : (['from', 'to'] as const);
  const moves = pseudoLegalMoves(position).filter(
    (move) =>
      (square === null || SQUARE_NAMES[move[given]] === square) &&
      classesOf(position, move).every((name) => filter.includes(name)),
  );
  return SQUARE_NAMES.filter((_, number) => moves.some((move) => move[sought] === number));
}
