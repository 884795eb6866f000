/** Changes to a position by hand, and what each costs. */
import { formatFen, parseFen } from '../../../machine/chess/fen.ts';
import {
  colourOf,
  EMPTY,
  KIND_MASK,
  KING,
  opponentOf,
  type PieceCode,
} from '../../../machine/chess/pieces.ts';
import { CASTLINGS, type Position } from '../../../machine/chess/position.ts';
import { CASTLING_SQUARES, checkers } from '../../../machine/chess/rules.ts';
import { FILES, type SquareName } from '../../../machine/chess/squares.ts';
import { endsOf } from '../figures/board.ts';
import type { TreeNode } from '../run/recorder.ts';
import { capitalised } from '../words.ts';

/** Where the piece on a square stood before the circuit's trial moves, which are no part of the viewer's position. */
export function homeOf({ parent, move }: TreeNode, square: number, root: Position): number {
  if (parent === null) return square;
  const [from, to] = endsOf(move);
  const castling = CASTLING_SQUARES.find(({ king, kingTarget }) => king === from && kingTarget === to);
  const isRook =
    castling?.rookTarget === square &&
    homeOf(parent, from, root) === from &&
    (root.board[from] & KIND_MASK) === KING;
  return homeOf(parent, isRook ? castling.rook : square === to ? from : square, root);
}

/** A side has one king, so to place one moves it. */
export function withPiece(position: Position, square: number, piece: PieceCode): Position {
  const board = position.board.map((each) => ((piece & KIND_MASK) === KING && each === piece ? EMPTY : each));
  return { ...position, board: board.with(square, piece) };
}

/** A side that is in check must be the one to move. */
export function withTurnToCheck(position: Position): Position {
  const { board, turn } = position;
  const hasKings = new Set(board.filter((piece) => (piece & KIND_MASK) === KING).map(colourOf)).size === 2;
  const mustSwap =
    hasKings && checkers(board, opponentOf(turn)).length > 0 && checkers(board, turn).length === 0;
  return mustSwap ? { ...position, turn: opponentOf(turn), enPassant: null } : position;
}

export const castlingTitle = (index: number): string =>
  capitalised(CASTLINGS[index].replace(/[SL]/, (wing) => ` ${wing.toLowerCase()}`));

/** A sentence for each right that a change has cost. */
export function lostRights(before: Position, after: Position): string[] {
  const lost = CASTLINGS.flatMap((_, index) =>
    before.castling & ~after.castling & (1 << index) ? castlingTitle(index) : [],
  );
  return [
    ...(lost.length > 0 ? [`Castling is lost: ${lost.join(', ')}.`] : []),
    ...(before.enPassant !== null && after.enPassant === null
      ? [`En passant on ${before.enPassant} is lost.`]
      : []),
  ];
}

/** The rights that the pieces' places allow. The reader of a FEN drops any other. */
export function possibleRights(position: Position): {
  readonly castling: number;
  readonly enPassant: readonly SquareName[];
} {
  const read = (change: Partial<Position>): Position => parseFen(formatFen({ ...position, ...change }));
  const passed = FILES.map((file): SquareName => `${file}${position.turn === 'white' ? 6 : 3}`);
  return {
    castling: read({ castling: 2 ** CASTLINGS.length - 1 }).castling,
    enPassant: passed.filter((enPassant) => read({ enPassant }).enPassant !== null),
  };
}
