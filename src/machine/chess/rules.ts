/**
 * The rules, on immutable positions: plain and short, for notation and for making test positions.
 * The reference engine has its own generator, built for speed and for the search's order.
 */
import {
  BISHOP,
  BLACK_PIECE,
  type Colour,
  colourOf,
  EMPTY,
  KIND_MASK,
  KING,
  KNIGHT,
  opponentOf,
  PAWN,
  type PieceCode,
  pieceCode,
  pieceLetter,
  QUEEN,
  ROOK,
} from './pieces.ts';
import type { Position, UciMove } from './position.ts';
import {
  DIRECTIONS,
  fileOf,
  isDiagonal,
  KNIGHT_JUMPS,
  type Offset,
  rankOf,
  SQUARE_NAMES,
  squareAt,
  SQUARES,
  STEPS,
} from './squares.ts';

export interface Move {
  readonly from: number;
  readonly to: number;
  /** The kind that a pawn becomes, or `EMPTY`. */
  readonly promotion: number;
}

/** Where king and rook start and end, in the order of `CASTLINGS`. */
export const CASTLING_SQUARES = [
  { colour: 'white', king: 4, kingTarget: 6, rook: 7, rookTarget: 5 },
  { colour: 'white', king: 4, kingTarget: 2, rook: 0, rookTarget: 3 },
  { colour: 'black', king: 60, kingTarget: 62, rook: 63, rookTarget: 61 },
  { colour: 'black', king: 60, kingTarget: 58, rook: 56, rookTarget: 59 },
] as const;

type Board = Position['board'];

const PROMOTIONS = [QUEEN, ROOK, BISHOP, KNIGHT];

function ray(from: number, step: Offset): number[] {
  const next = squareAt(from, step);
  return next === null ? [] : [next, ...ray(next, step)];
}

const RAYS = SQUARES.map((from) => DIRECTIONS.map((direction) => ray(from, STEPS[direction])));
const JUMPS = SQUARES.map((from) => KNIGHT_JUMPS.flatMap((jump) => squareAt(from, jump) ?? []));

/** What a pawn's step adds to its square's number. */
export function pawnStep(colour: Colour): number {
  return colour === 'white' ? 8 : -8;
}

/** The squares of `colour`'s pieces that attack `target`, found by looking outwards from it. */
export function attackers(board: Board, target: number, colour: Colour): number[] {
  const side = colour === 'black' ? BLACK_PIECE : 0;
  const found = JUMPS[target].filter((from) => board[from] === side + KNIGHT);
  RAYS[target].forEach((squares, index) => {
    const from = squares.find((square) => board[square] !== EMPTY);
    if (from === undefined || (board[from] & BLACK_PIECE) !== side) return;
    const kind = board[from] & KIND_MASK;
    const diagonal = isDiagonal(DIRECTIONS[index]);
    const slides = kind === QUEEN || kind === (diagonal ? BISHOP : ROOK);
    const pawnTakes = kind === PAWN && diagonal && rankOf(from + pawnStep(colour)) === rankOf(target);
    if (slides || (from === squares[0] && (kind === KING || pawnTakes))) found.push(from);
  });
  return found;
}

/** The squares of the pieces that give check to `colour`'s king. */
export function checkers(board: Board, colour: Colour): number[] {
  return attackers(board, board.indexOf(pieceCode(colour, 'king')), opponentOf(colour));
}

export function isInCheck({ board, turn }: Position): boolean {
  return checkers(board, turn).length > 0;
}

export function isCastling({ board }: Position, { from, to }: Move): boolean {
  return (board[from] & KIND_MASK) === KING && Math.abs(to - from) === 2;
}

export function isEnPassant({ board }: Position, { from, to }: Move): boolean {
  return (board[from] & KIND_MASK) === PAWN && fileOf(from) !== fileOf(to) && board[to] === EMPTY;
}

export function isCapture(position: Position, move: Move): boolean {
  return position.board[move.to] !== EMPTY || isEnPassant(position, move);
}

function boardAfter(position: Position, move: Move): PieceCode[] {
  const { from, to, promotion } = move;
  const board = position.board.slice();
  board[to] = promotion === EMPTY ? board[from] : (board[from] & BLACK_PIECE) + promotion;
  board[from] = EMPTY;
  if (isEnPassant(position, move)) board[to - pawnStep(position.turn)] = EMPTY;
  if (isCastling(position, move)) {
    const rook = to > from ? from + 3 : from - 4;
    board[(from + to) / 2] = board[rook];
    board[rook] = EMPTY;
  }
  return board;
}

/** The position after a legal move. */
export function play(position: Position, move: Move): Position {
  const { from, to } = move;
  const isPawn = (position.board[from] & KIND_MASK) === PAWN;
  const lostRights = CASTLING_SQUARES.reduce(
    (lost, { king, rook }, index) =>
      from === king || from === rook || to === rook ? lost | (1 << index) : lost,
    0,
  );
  return {
    board: boardAfter(position, move),
    turn: opponentOf(position.turn),
    castling: position.castling & ~lostRights,
    enPassant: isPawn && Math.abs(to - from) === 16 ? SQUARE_NAMES[(from + to) / 2] : null,
    halfmoveClock: isPawn || isCapture(position, move) ? 0 : position.halfmoveClock + 1,
    fullmoveNumber: position.fullmoveNumber + (position.turn === 'black' ? 1 : 0),
  };
}

/** The position after the side to move passes, which analysis does to show a threat. */
export function pass(position: Position): Position {
  return {
    ...position,
    turn: opponentOf(position.turn),
    enPassant: null,
    halfmoveClock: position.halfmoveClock + 1,
    fullmoveNumber: position.fullmoveNumber + (position.turn === 'black' ? 1 : 0),
  };
}

function pushOrigins({ board, turn }: Position, to: number): number[] {
  const pawn = pieceCode(turn, 'pawn');
  const behind = to - pawnStep(turn);
  if (board[behind] === pawn) return [behind];
  const home = behind - pawnStep(turn);
  const isFourthRank = rankOf(to) === (turn === 'white' ? 3 : 4);
  return isFourthRank && board[behind] === EMPTY && board[home] === pawn ? [home] : [];
}

/** With the right and a clear path, whatever is attacked. */
function castlingOrigins({ board, turn, castling }: Position, to: number): number[] {
  const index = CASTLING_SQUARES.findIndex(({ colour, kingTarget }) => colour === turn && kingTarget === to);
  if (index < 0 || !(castling & (1 << index))) return [];
  const { king, rook } = CASTLING_SQUARES[index];
  const isClear = board
    .slice(Math.min(king, rook) + 1, Math.max(king, rook))
    .every((piece) => piece === EMPTY);
  return isClear ? [king] : [];
}

function origins(position: Position, to: number): number[] {
  const { board, turn, enPassant } = position;
  if (board[to] !== EMPTY) return colourOf(board[to]) === turn ? [] : attackers(board, to, turn);
  const reaching = attackers(board, to, turn).filter(
    (from) => (board[from] & KIND_MASK) !== PAWN || SQUARE_NAMES[to] === enPassant,
  );
  return reaching.concat(pushOrigins(position, to), castlingOrigins(position, to));
}

function pseudoLegalMovesTo(position: Position, to: number): Move[] {
  return origins(position, to).flatMap((from) => {
    const promotes = (position.board[from] & KIND_MASK) === PAWN && (rankOf(to) === 0 || rankOf(to) === 7);
    return promotes
      ? PROMOTIONS.map((promotion) => ({ from, to, promotion }))
      : { from, to, promotion: EMPTY };
  });
}

/** The moves that would be legal if the mover's king could not be attacked. */
export function pseudoLegalMoves(position: Position): Move[] {
  return SQUARES.flatMap((to) => pseudoLegalMovesTo(position, to));
}

/** For a pseudo-legal move: the king does not end in check, nor castle out of it or through it. */
export function isLegal(position: Position, move: Move): boolean {
  const { board, turn } = position;
  const crossed = isCastling(position, move) ? [move.from, (move.from + move.to) / 2] : [];
  if (crossed.some((square) => attackers(board, square, opponentOf(turn)).length > 0)) return false;
  return checkers(boardAfter(position, move), turn).length === 0;
}

export function legalMovesTo(position: Position, to: number): Move[] {
  return pseudoLegalMovesTo(position, to).filter((move) => isLegal(position, move));
}

/** By rising target square, which is not the order of the search. */
export function legalMoves(position: Position): Move[] {
  return SQUARES.flatMap((to) => legalMovesTo(position, to));
}

export function formatUci({ from, to, promotion }: Move): UciMove {
  const suffix = promotion === EMPTY ? '' : pieceLetter(BLACK_PIECE + promotion);
  return SQUARE_NAMES[from] + SQUARE_NAMES[to] + suffix;
}

/** The legal move that the text names, in either case, or null. */
export function findUciMove(position: Position, text: UciMove): Move | null {
  const wanted = text.toLowerCase();
  const to = SQUARE_NAMES.findIndex((name) => name === wanted.slice(2, 4));
  if (to < 0) return null;
  return legalMovesTo(position, to).find((move) => formatUci(move) === wanted) ?? null;
}
