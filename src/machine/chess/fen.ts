/** Forsyth-Edwards Notation. What is read is also checked, since the hardware takes a legal position on trust. */
import { quote } from '../../platform/wording/printable.ts';
import { NotationError, UnusableRecord } from './notationError.ts';
import {
  type Colour,
  colourOf,
  COLOURS,
  EMPTY,
  KIND_MASK,
  opponentOf,
  PAWN,
  type PieceCode,
  pieceCode,
  pieceLetter,
  pieceOfLetter,
} from './pieces.ts';
import type { Position } from './position.ts';
import { CASTLING_SQUARES, checkers, pawnStep } from './rules.ts';
import { rankOf, SQUARE_NAMES, type SquareName, SQUARES } from './squares.ts';

export type WarningHandler = (message: string) => void;
type Board = Position['board'];

const CASTLING_LETTERS = [...'KQkq'];
const SIDE_NAMES = { white: 'White', black: 'Black' } as const;
const MAX_MEN = 16;
const MAX_PAWNS = 8;

function parseRank(text: string, rank: number): PieceCode[] {
  const pieces: PieceCode[] = [];
  for (const letter of text) {
    const piece = letter >= '1' && letter <= '8' ? EMPTY : pieceOfLetter(letter);
    if (piece === null)
      throw new NotationError(
        `rank ${rank} has ${quote(letter)}, which is neither a piece nor a count from 1 to 8`,
      );
    for (let count = Number(letter) || 1; count > 0; count--) pieces.push(piece);
  }
  if (pieces.length !== 8) {
    throw new NotationError(`rank ${rank}, ${quote(text)}, has ${pieces.length} squares instead of 8`);
  }
  return pieces;
}

function parseBoard(text: string): Board {
  const ranks = text.split('/');
  if (ranks.length !== 8) {
    throw new NotationError(
      `a FEN starts with 8 ranks parted by "/", but ${quote(text)} has ${ranks.length}`,
    );
  }
  return ranks.reduce<PieceCode[]>((above, rank, index) => parseRank(rank, 8 - index).concat(above), []);
}

function checkMen(board: Board, colour: Colour): void {
  const side = SIDE_NAMES[colour];
  const men = board.filter((piece) => piece !== EMPTY && colourOf(piece) === colour);
  const kings = men.filter((piece) => piece === pieceCode(colour, 'king')).length;
  const pawns = men.filter((piece) => piece === pieceCode(colour, 'pawn')).length;
  if (kings !== 1) throw new UnusableRecord(`${side} has ${kings === 0 ? 'no king' : `${kings} kings`}`);
  if (pawns > MAX_PAWNS) throw new UnusableRecord(`${side} has ${pawns} pawns; the most is ${MAX_PAWNS}`);
  if (men.length > MAX_MEN) throw new UnusableRecord(`${side} has ${men.length} men; the most is ${MAX_MEN}`);
}

function checkBoard(board: Board, turn: Colour): void {
  for (const colour of COLOURS) checkMen(board, colour);
  const stray = SQUARES.find((square) => (board[square] & KIND_MASK) === PAWN && rankOf(square) % 7 === 0);
  if (stray !== undefined)
    throw new UnusableRecord(`a pawn stands on a back rank, at ${SQUARE_NAMES[stray]}`);
  const waiting = opponentOf(turn);
  const [checker] = checkers(board, waiting);
  if (checker !== undefined) {
    throw new UnusableRecord(
      `the side not to move, ${SIDE_NAMES[waiting]}, is in check from ${SQUARE_NAMES[checker]}`,
    );
  }
}

function parseTurn(text: string): Colour {
  const turn = COLOURS.find((colour) => colour[0] === text.toLowerCase());
  if (turn === undefined) throw new NotationError(`the side to move must be "w" or "b", not ${quote(text)}`);
  return turn;
}

/** Chess960 programs write a right as its rook's file. These four are the rights of standard chess. */
const ROOK_FILES = [...'HAha'];

function parseCastling(text: string, board: Board, onWarning?: WarningHandler): number {
  if (text === '-') return 0;
  if (!/^[A-HKQ-]+$/i.test(text)) {
    throw new NotationError(`the castling rights must be "-" or letters of "KQkq", not ${quote(text)}`);
  }
  const chess960 = (): never => {
    throw new UnusableRecord(
      `the castling rights ${quote(text)} are those of Chess960, which is not supported`,
    );
  };
  if (/[B-G]/i.test(text)) chess960();
  return CASTLING_SQUARES.reduce((rights, { colour, king, rook }, index) => {
    const [letter, isFile] = [CASTLING_LETTERS[index], text.includes(ROOK_FILES[index])];
    if (!isFile && !text.includes(letter)) return rights;
    const hasKing = board[king] === pieceCode(colour, 'king');
    if (hasKing && board[rook] === pieceCode(colour, 'rook')) return rights | (1 << index);
    if (isFile) chess960();
    const absent = hasKing ? `rook on ${SQUARE_NAMES[rook]}` : `king on ${SQUARE_NAMES[king]}`;
    onWarning?.(`the castling right "${letter}" is dropped: there is no ${colour} ${absent}`);
    return rights;
  }, 0);
}

function parseEnPassant(text: string, board: Board, turn: Colour): SquareName | null {
  if (text === '-') return null;
  if (!/^[a-h][36]$/i.test(text)) {
    throw new NotationError(`the en-passant square must be "-" or lie on rank 3 or 6, not ${quote(text)}`);
  }
  const square = SQUARE_NAMES.findIndex((name) => name === text.toLowerCase());
  const hasJustPassed =
    rankOf(square) === (turn === 'white' ? 5 : 2) &&
    board[square - pawnStep(turn)] === pieceCode(opponentOf(turn), 'pawn') &&
    board[square] === EMPTY &&
    board[square + pawnStep(turn)] === EMPTY;
  return hasJustPassed ? SQUARE_NAMES[square] : null;
}

function parseCounter(text: string, name: string): number {
  if (/^\d{1,6}$/.test(text)) return Number(text);
  throw new NotationError(`the ${name} must be a whole number of at most 6 digits, not ${quote(text)}`);
}

/** Undoes what pasting does to a FEN: dashes for `-`, marks that take no room, and a lost blank before the clock. */
export function tidied(text: string): string {
  return text
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, '')
    .replace(/^(\S+ [wb] \S+ -)(?=\d+ \d)/, '$1 ');
}

/**
 * Reads a FEN of four to six fields, or `startpos`. A right that the board contradicts is dropped.
 * @throws UnusableRecord for a position that is not standard chess, and NotationError for any other fault.
 */
export function parseFen(text: string, onWarning?: WarningHandler): Position {
  const fields = tidied(text)
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/s, '$1')
    .trim()
    .replace(/^startpos$/i, START_FEN)
    .split(/\s+/);
  const [placement, side, castling, enPassant, clock = '0', moveNumber = '1'] = fields;
  if (placement === '') throw new NotationError('the FEN is empty');
  const board = parseBoard(placement);
  if (fields.length < 4 || fields.length > 6) {
    throw new NotationError(
      `a FEN has 4 to 6 fields (board, side, castling, en passant, clock, move number), not ${fields.length}`,
    );
  }
  const turn = parseTurn(side);
  const rest = {
    enPassant: parseEnPassant(enPassant, board, turn),
    halfmoveClock: parseCounter(clock, 'halfmove clock'),
    fullmoveNumber: Math.max(1, parseCounter(moveNumber, 'move number')),
  };
  checkBoard(board, turn);
  return { board, turn, castling: parseCastling(castling, board, onWarning), ...rest };
}

/** The board's letters, one string a rank, the eighth first. */
export function rankLetters(board: Board): string[] {
  const letters = board.map(pieceLetter).join('');
  return [56, 48, 40, 32, 24, 16, 8, 0].map((first) => letters.slice(first, first + 8));
}

export function formatFen(position: Position): string {
  const placement = rankLetters(position.board)
    .join('/')
    .replace(/\.+/g, (run) => String(run.length));
  const castling = CASTLING_LETTERS.filter((_, index) => position.castling & (1 << index)).join('');
  const { turn, enPassant, halfmoveClock, fullmoveNumber } = position;
  return [placement, turn[0], castling || '-', enPassant ?? '-', halfmoveClock, fullmoveNumber].join(' ');
}

export const START_FEN = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
export const START_POSITION: Position = parseFen(START_FEN);
