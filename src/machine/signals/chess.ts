/** Chess as hardware shapes: the vocabulary that the core's modules and the evaluation terms share. */
import {
  Bits,
  Bool,
  Enum,
  lookup,
  mux,
  recordOf,
  SInt,
  Struct,
  UInt,
  Vec,
} from '../../compiler/hdl/index.ts';
import type { Like, Shape, Value, ValueOf } from '../../compiler/hdl/index.ts';
import { COLOURS, KIND_MASK, PIECE_KINDS, type Colour, type PieceKind } from '../chess/pieces.ts';
import { SQUARE_NAMES } from '../chess/squares.ts';

export const Side = Enum('Side', COLOURS);
export type Side = ValueOf<typeof Side>;

export const Kind = Enum('Kind', ['none', ...PIECE_KINDS]);
export type Kind = ValueOf<typeof Kind>;

/** Packed, this is the four-bit piece code. An empty square is all zeros. */
export const Piece = Struct({ kind: Kind, side: Side });
export type Piece = ValueOf<typeof Piece>;

export const Board = Vec(SQUARE_NAMES, Piece);
export type Board = ValueOf<typeof Board>;

/** A square's number: the file in the low three bits, the rank in the high three. */
export const Square = UInt(6);
export type Square = ValueOf<typeof Square>;

/** One bit a square. */
export const SquareSet = Bits(64);
export type SquareSet = ValueOf<typeof SquareSet>;

export const Score = SInt(16);
export type Score = ValueOf<typeof Score>;

export const COUNTED_KINDS = ['pawn', 'knight', 'bishop', 'rook', 'queen'] as const;
const Army = Struct(recordOf(COUNTED_KINDS, () => UInt(4)));

/** How many of each piece are on the board, as in `census.white.pawn`. */
export const Census = Struct({ white: Army, black: Army });
export type Census = ValueOf<typeof Census>;

export function otherSide(side: Side): Side {
  return Side.from(Bool.from(side).not());
}

/** The square holds this piece. */
export function holds(piece: Piece, side: Colour | Side, ...kinds: readonly PieceKind[]): Bool {
  return piece.kind.is(...kinds).and(piece.side.is(side));
}

/** White's value when `side` is white, and Black's otherwise. */
export function bySide<V extends Value>(side: Side, valueFor: (colour: Colour) => V): V {
  return mux<V>(side.is('white'), valueFor('white') as Like<V>, valueFor('black'));
}

/** What each of the 16 piece codes stands for; null for an empty square and for the codes that are not used. */
export const PIECES_BY_CODE: readonly ({ colour: Colour; kind: PieceKind } | null)[] = Array.from(
  { length: 16 },
  (_, code) => {
    const kind = PIECE_KINDS[(code & KIND_MASK) - 1] as PieceKind | undefined;
    return kind === undefined ? null : { colour: COLOURS[code >> 3], kind };
  },
);

/** A table over the kinds of piece, with null for an empty square. */
export function byKind<V extends Value>(
  kind: Kind,
  shape: Shape<V>,
  entry: (kind: PieceKind | null) => Like<V>,
): V {
  return lookup(kind, shape, [null, ...PIECE_KINDS].map(entry));
}
