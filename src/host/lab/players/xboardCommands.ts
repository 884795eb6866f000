/** Positions and limits in the words of the XBoard protocol. */
import { formatFen, START_FEN, START_POSITION } from '../../../machine/chess/fen.ts';
import { canTakeEnPassant } from '../../../machine/chess/game.ts';
import {
  colourOf,
  type Colour,
  EMPTY,
  KIND_MASK,
  pieceCode,
  pieceLetter,
} from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { findUciMove, formatUci, type Move, pawnStep } from '../../../machine/chess/rules.ts';
import { formatSan } from '../../../machine/chess/san.ts';
import { SQUARE_NAMES, squareNumber, SQUARES } from '../../../machine/chess/squares.ts';
import type { MoveLimits } from './player.ts';
import type { Features } from './xboardFeatures.ts';

/** The protocol has no search without a time, so one to a fixed depth gets an hour. */
const AMPLE_SECONDS = 3600;
/** King and rook at home, in the order of `CASTLINGS`. */
const HOME_SQUARES = [
  ['e1', 'h1'],
  ['e1', 'a1'],
  ['e8', 'h8'],
  ['e8', 'a8'],
] as const;

export function moveCommand(position: Position, move: Move, { usermove, san }: Features): string {
  return (usermove ? 'usermove ' : '') + (san ? formatSan(position, move) : formatUci(move));
}

/** After `edit`, an engine takes every king and rook at home for unmoved. */
export function canBeEdited({ board, castling }: Position): boolean {
  return HOME_SQUARES.every((names, right) => {
    const isAtHome = names
      .map(squareNumber)
      .every((square) => board[square] === START_POSITION.board[square]);
    return !isAtHome || (castling & (1 << right)) !== 0;
  });
}

function editCommands({ board, turn }: Position, features: Features): string[] {
  const menOf = (colour: Colour): string[] =>
    SQUARES.filter((square) => board[square] !== EMPTY && colourOf(board[square]) === colour).map(
      (square) => pieceLetter(board[square] & KIND_MASK) + SQUARE_NAMES[square],
    );
  // Editing leaves the side to move alone, so the protocol has White make a move first.
  const waiting = turn === 'black' ? findUciMove(START_POSITION, 'a2a3') : null;
  const pass = waiting ? [moveCommand(START_POSITION, waiting, features)] : [];
  return [...pass, 'edit', '#', ...menOf('white'), 'c', ...menOf('black'), '.'];
}

/** For an engine in force mode that has just begun a new game. */
export function positionCommands(position: Position, features: Features): string[] {
  const fen = formatFen(position);
  if (fen === START_FEN) return [];
  if (features.setboard) return [`setboard ${fen}`];
  if (position.enPassant === null || !canTakeEnPassant(position)) return editCommands(position, features);
  // `edit` cannot name an en-passant square, so the pawn makes its double step again.
  const turn = position.turn === 'white' ? 'black' : 'white';
  const passed = squareNumber(position.enPassant);
  const move = { from: passed - pawnStep(turn), to: passed + pawnStep(turn), promotion: EMPTY };
  const board = position.board.with(move.to, EMPTY).with(move.from, pieceCode(turn, 'pawn'));
  const before: Position = { ...position, board, turn, enPassant: null };
  return [...editCommands(before, features), moveCommand(before, move, features)];
}

/** `level` has whole seconds only; `time` then gives the clock to a hundredth. */
function levelCommand(moves: number, baseMs: number, incrementMs: number): string {
  const seconds = Math.ceil(baseMs / 1000);
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  const base = rest === 0 ? minutes : `${minutes}:${String(rest).padStart(2, '0')}`;
  return `level ${moves} ${base} ${incrementMs / 1000}`;
}

/** For the start of a game, when the clock is full. The depth is not among them. */
export function timeControlCommands({ clock, moveTimeMs, nodes }: MoveLimits): string[] {
  if (nodes !== undefined) return ['st 1', `nps ${nodes}`];
  if (clock) return [levelCommand(clock.movesToGo ?? 0, clock.remainingMs, clock.incrementMs)];
  if (moveTimeMs === undefined) return [`st ${AMPLE_SECONDS}`];
  return [moveTimeMs % 1000 === 0 ? `st ${moveTimeMs / 1000}` : levelCommand(1, moveTimeMs, 0)];
}

/** For each move. */
export function clockCommands({ clock, otherClock, moveTimeMs, nodes }: MoveLimits): string[] {
  const own = nodes !== undefined ? 1000 : (clock?.remainingMs ?? moveTimeMs ?? AMPLE_SECONDS * 1000);
  const hundredths = (ms: number): number => Math.max(1, Math.floor(ms / 10));
  return [`time ${hundredths(own)}`, `otim ${hundredths(otherClock?.remainingMs ?? own)}`];
}
