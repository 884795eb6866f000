/** Standard algebraic notation. It is written strictly, and read as loosely as leaves no doubt. */
import { quote } from '../../platform/wording/printable.ts';
import { NotationError } from './notationError.ts';
import { EMPTY, KIND_MASK, PAWN, pieceLetter, pieceOfLetter } from './pieces.ts';
import type { Position, UciMove } from './position.ts';
import {
  CASTLING_SQUARES,
  findUciMove,
  formatUci,
  isCapture,
  isCastling,
  isInCheck,
  legalMoves,
  legalMovesTo,
  type Move,
  play,
} from './rules.ts';
import { fileOf, rankOf, SQUARE_NAMES, type SquareName, squareNumber } from './squares.ts';

const MARKS = /(?:e\.?p\.?)?[+#!?]{0,4}$/;
const CASTLING = /^[O0o][-–]?[O0o]([-–]?[O0o])?$/;
const MOVE = /^([PNBRQK])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:[=/]?([NBRQnbrq]))?$/;
const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';

function bare(text: string): string {
  return text.replace(MARKS, '').replace(/[♔-♟]/g, (figurine) => 'KQRBNP'[FIGURINES.indexOf(figurine) % 6]);
}

export function looksLikeMove(text: string): boolean {
  return MOVE.test(bare(text)) || CASTLING.test(bare(text));
}

function castlingMoves(position: Position, isLong: boolean): Move[] {
  const { kingTarget } = CASTLING_SQUARES[(position.turn === 'black' ? 2 : 0) + Number(isLong)];
  return legalMovesTo(position, kingTarget).filter((move) => isCastling(position, move));
}

function kindOfLetter(letter: string): number {
  return (pieceOfLetter(letter) ?? EMPTY) & KIND_MASK;
}

function movesThatFit(position: Position, text: string): Move[] {
  const core = bare(text);
  const castling = CASTLING.exec(core);
  if (castling) return castlingMoves(position, castling[1] !== undefined);
  const match = MOVE.exec(core);
  if (!match) throw new NotationError(`${quote(text)} is not a move`);
  const [, letter, file, rank, target, promotion] = match;
  // An origin given in full, as in g1f3, needs no letter; otherwise no letter means a pawn.
  const kind = letter ? kindOfLetter(letter) : file && rank ? null : PAWN;
  const wantedFile = file ?? (kind === PAWN ? target[0] : '');
  return legalMovesTo(position, squareNumber(target as SquareName)).filter(
    (move) =>
      (kind === null || (position.board[move.from] & KIND_MASK) === kind) &&
      SQUARE_NAMES[move.from].startsWith(wantedFile) &&
      SQUARE_NAMES[move.from].endsWith(rank ?? '') &&
      (!promotion || move.promotion === kindOfLetter(promotion)),
  );
}

/**
 * The move that the text names, in SAN, long algebraic or UCI notation.
 * @throws NotationError unless exactly one legal move fits.
 */
export function parseSan(position: Position, text: string): Move {
  const moves = movesThatFit(position, text);
  if (moves.length === 1) return moves[0];
  if (moves.length === 0) throw new NotationError(`${quote(text)} is not a legal move for ${position.turn}`);
  throw new NotationError(`${quote(text)} is ambiguous: it fits ${moves.map(formatUci).join(', ')}`);
}

/** As much of the origin as tells the move from those of like pieces. */
function originOf(position: Position, { from, to }: Move): string {
  const rivals = legalMovesTo(position, to)
    .map((move) => move.from)
    .filter((other) => other !== from && position.board[other] === position.board[from]);
  const name = SQUARE_NAMES[from];
  if (rivals.length === 0) return '';
  if (rivals.every((other) => fileOf(other) !== fileOf(from))) return name[0];
  return rivals.every((other) => rankOf(other) !== rankOf(from)) ? name[1] : name;
}

function unmarked(position: Position, move: Move): string {
  if (isCastling(position, move)) return move.to > move.from ? 'O-O' : 'O-O-O';
  const kind = position.board[move.from] & KIND_MASK;
  const takes = isCapture(position, move) ? 'x' : '';
  const arrival = takes + SQUARE_NAMES[move.to];
  if (kind !== PAWN) return pieceLetter(kind) + originOf(position, move) + arrival;
  const promotion = move.promotion === EMPTY ? '' : `=${pieceLetter(move.promotion)}`;
  return (takes && SQUARE_NAMES[move.from][0]) + arrival + promotion;
}

export function formatSan(position: Position, move: Move): string {
  const next = play(position, move);
  const mark = !isInCheck(next) ? '' : legalMoves(next).length > 0 ? '+' : '#';
  return unmarked(position, move) + mark;
}

/** SAN for a move that a device gave; one that is not legal stays as it came. */
export function uciToSan(position: Position, uci: UciMove): string {
  const move = findUciMove(position, uci);
  return move ? formatSan(position, move) : uci;
}

/** `Nf3 (g1f3)`, or only the squares of a move that is not legal. */
export function describeMove(position: Position, move: UciMove | null): string {
  if (move === null) return 'none';
  const san = uciToSan(position, move);
  return san === move ? move : `${san} (${move})`;
}
