/** What the core's modules say to each other. */
import { bitsFor, Bool, recordOf, Struct, UInt } from '../../compiler/hdl/index.ts';
import type { ModuleBuilder, Shape, Value, ValueOf } from '../../compiler/hdl/index.ts';
import { stack } from '../../compiler/hdl/parts/stack.ts';
import { CASTLINGS } from '../chess/position.ts';
import { Board, Kind, Piece, Score, Side, Square, SquareSet } from './chess.ts';

export const FileOrRank = UInt(3);
export type FileOrRank = ValueOf<typeof FileOrRank>;

export const fileOfSquare = (square: Square): FileOrRank => square.slice(0, 3);
export const rankOfSquare = (square: Square): FileOrRank => square.slice(3, 3);

export const Castles = Struct(recordOf(CASTLINGS, () => Bool));
export type Castles = ValueOf<typeof Castles>;

export const EnPassant = Struct({ file: FileOrRank, possible: Bool });
export const Rights = Struct({ castling: Castles, enPassant: EnPassant });
export type Rights = ValueOf<typeof Rights>;

export const PositionState = Struct({ board: Board, turn: Side, rights: Rights });
export type PositionState = ValueOf<typeof PositionState>;

/** The squares that each side attacks or defends. */
export const Attacks = Struct({ white: SquareSet, black: SquareSet });

/** White's advantage in one term of the evaluation. */
export const TermValue = Struct({ middlegame: Score, endgame: Score });
export type TermValue = ValueOf<typeof TermValue>;

export const Kings = Struct({ white: Square, black: Square });

/** Setting up a position: `clear` first, then `place` for all 64 squares. */
export const PLACING_FIELDS = { clear: Bool, place: Bool, square: Square, piece: Piece };
export const LOAD_FIELDS = { ...PLACING_FIELDS, turn: Side, rights: Rights };
export const Load = Struct(LOAD_FIELDS);
export type Load = ValueOf<typeof Load>;

/** `captured` is what stood on `to`, so it is none for en passant. */
export const Move = Struct({ from: Square, to: Square, promotion: Kind, piece: Kind, captured: Kind });
export type Move = ValueOf<typeof Move>;

/** Packed, this is a move as the protocol sends it. */
export const ShortMove = Struct({ from: Square, to: Square, promotion: Kind });
export type ShortMove = ValueOf<typeof ShortMove>;

export function shorten({ from, to, promotion }: Move): ShortMove {
  return ShortMove.of({ from, to, promotion });
}

export function isEnPassant(move: Move): Bool {
  return move.piece
    .is('pawn')
    .and(move.captured.is('none'), fileOfSquare(move.from).ne(fileOfSquare(move.to)));
}

export function isCastling({ piece, from, to }: Move): Bool {
  const toFile = fileOfSquare(to);
  return piece.is('king').and(fileOfSquare(from).eq(4), toFile.eq(2).or(toFile.eq(6)));
}

export const Killer = Struct({ from: Square, to: Square, valid: Bool });
export type Killer = ValueOf<typeof Killer>;

export function Ply(stackPlies: number): Shape<UInt> {
  return UInt(bitsFor(stackPlies - 1));
}

type StepFields = { start: Shape<Bool>; make: Shape<Bool>; unmake: Shape<Bool>; ply: Shape<UInt> };

/** How the search walks the tree in this cycle. Every module with a stack follows it. */
export type Step = Struct<StepFields>;
export function Step(stackPlies: number): Shape<Step> {
  return Struct({ start: Bool, make: Bool, unmake: Bool, ply: Ply(stackPlies) });
}

/** A stack that follows the search: `entry` is kept at each make. Gives the parent's entry. */
export function plyStack<V extends Value>(
  m: ModuleBuilder,
  name: string,
  entry: V,
  { make, unmake, ply }: Pick<Step, 'make' | 'unmake' | 'ply'>,
): V {
  return stack(m, name, entry, { push: make, pop: unmake, size: ply, popIsLate: true });
}
