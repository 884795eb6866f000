/** What a move removes and adds. Whatever follows the pieces reads this, and never decodes a move for itself. */
import { Bool, mux, pack, Struct, UInt, type ValueOf } from '../../compiler/hdl/index.ts';
import { COLOURS, type Colour, type PieceKind } from '../chess/pieces.ts';
import { SQUARES } from '../chess/squares.ts';
import { otherSide, Piece, Square, type Side } from './chess.ts';
import { CASTLING_SQUARES, ownRank } from './geometry.ts';
import { fileOfSquare, isCastling, isEnPassant, FileOrRank, rankOfSquare, type Move } from './moves.ts';

/** One that a move does not need has the kind `none`. */
export const Placement = Struct({ piece: Piece, square: Square });
export type Placement = ValueOf<typeof Placement>;

export const Delta = Struct({
  /** `other` is the piece that is taken, or the rook that castles. */
  removed: Struct({ mover: Placement, other: Placement }),
  added: Struct({ mover: Placement, rook: Placement }),
  /** `other` does not stand on the mover's target. */
  isAside: Bool,
});
export type Delta = ValueOf<typeof Delta>;

/** The slow part of decoding a move, which the board does before it knows whether to make one, and stacks. */
export const Special = Struct({ castles: Bool, takesEnPassant: Bool });
type Special = ValueOf<typeof Special>;

export function specialOf(move: Move): Special {
  return Special.of({ castles: isCastling(move), takesEnPassant: isEnPassant(move) });
}

export function deltaOf(move: Move, side: Side, { castles, takesEnPassant } = specialOf(move)): Delta {
  const { from, to, piece, promotion, captured } = move;
  const rookFile = (short: number, long: number): FileOrRank => mux(to.bit(2), FileOrRank.of(short), long);
  const squareOf = (file: FileOrRank, rank: FileOrRank): Square => Square.from(pack([file, rank]));
  return Delta.of({
    removed: {
      mover: { piece: { kind: piece, side }, square: from },
      other: {
        piece: mux(castles, Piece.of({ kind: 'rook', side }), {
          kind: mux(takesEnPassant, 'pawn', captured),
          side: otherSide(side),
        }),
        // The pawn that is taken en passant is one rank back, and that changes only the rank's lowest bit.
        square: squareOf(
          mux(castles, rookFile(7, 0), fileOfSquare(to)),
          rankOfSquare(to).xor(FileOrRank.from(pack([takesEnPassant]).extend(FileOrRank.width))),
        ),
      },
    },
    added: {
      mover: { piece: { kind: mux(promotion.is('none'), piece, promotion), side }, square: to },
      rook: {
        piece: mux(castles, Piece.of({ kind: 'rook', side }), Piece.zero),
        square: squareOf(rookFile(5, 3), rankOfSquare(to)),
      },
    },
    isAside: castles.or(takesEnPassant),
  });
}

/** Every piece that a move can remove away from its target, and where it is added again, if it is. */
export const PIECES_ASIDE: readonly { side: Colour; kind: PieceKind; from: number; to?: number }[] = [
  ...COLOURS.flatMap((side) =>
    SQUARES.filter((from) => ownRank(side, from) === 4).map((from) => ({
      side,
      kind: 'pawn' as const,
      from,
    })),
  ),
  ...Object.values(CASTLING_SQUARES).map(({ colour, rook, transit }) => ({
    side: colour,
    kind: 'rook' as const,
    from: rook,
    to: transit,
  })),
];

/** The code that no kind has. In a table by kind and square, its row can hold the whole of a rook's castling. */
export const CASTLING_ROW = 7;

/** The row of `removed.other` in such a table, which then needs three lookups for a move in place of four. */
export function rowOfOther({ removed, added }: Delta): UInt {
  return mux(added.rook.piece.kind.is('none'), UInt(3).from(removed.other.piece.kind), CASTLING_ROW);
}
