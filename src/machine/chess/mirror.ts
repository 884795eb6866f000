import { BLACK_PIECE, EMPTY, opponentOf } from './pieces.ts';
import type { Position } from './position.ts';
import { flipRank, SQUARE_NAMES, squareNumber, SQUARES } from './squares.ts';

/** The same position with the colours changed over and the board turned top to bottom. */
export function mirror(position: Position): Position {
  const { board, turn, castling, enPassant } = position;
  return {
    ...position,
    board: SQUARES.map((square) => {
      const piece = board[flipRank(square)];
      return piece === EMPTY ? EMPTY : piece ^ BLACK_PIECE;
    }),
    turn: opponentOf(turn),
    castling: ((castling & 0b0011) << 2) | (castling >> 2),
    enPassant: enPassant && SQUARE_NAMES[flipRank(squareNumber(enPassant))],
  };
}
