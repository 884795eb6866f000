import * as kinds from '../chess/pieces.ts';
import * as bits from '../parts/bitboard.ts';
import { Bitboard } from '../parts/bitboard.ts';
import { BLACK, WHITE, type Board } from './board.ts';
import * as geometry from './geometry.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { BISHOP, KIND_MASK, KING, KNIGHT, PAWN, ROOK } = kinds;
const { lowestBit } = bits;
const { addBishopReach, addRookReach, KING_REACH, KNIGHT_REACH } = geometry;

const NOT_A_FILE = ~0x01010101;
const NOT_H_FILE = 0x7f7f7f7f;

function sideways(word: number): number {
  return ((word & NOT_A_FILE) >>> 1) | ((word & NOT_H_FILE) << 1);
}

/**
 * What every piece attacks or defends. It is worked out once a node, and then serves the check test, the
 * evaluator and the move generator.
 */
export class Attacks {
  readonly bySide = [new Bitboard(), new Bitboard()];
  /** Two words for the piece on each square, pawns apart. */
  readonly byPiece = new Int32Array(2 * 64);
  private readonly reach = new Bitboard();

  constructor(private readonly board: Board) {}

  /** Brings everything up to date with the board, and tells whether the side to move is in check. */
  scan(): boolean {
    const { board } = this;
    this.scanSide(WHITE);
    this.scanSide(BLACK);
    const king = board.pieces[8 * board.side + KING];
    const enemy = this.bySide[board.side ^ 1];
    return ((king.low & enemy.low) | (king.high & enemy.high)) !== 0;
  }

  private scanSide(side: number): void {
    const pawns = this.board.pieces[8 * side + PAWN];
    const men = this.board.men[side];
    const all = this.bySide[side];
    const low = sideways(pawns.low);
    const high = sideways(pawns.high);
    all.low = side === WHITE ? low << 8 : (low >>> 8) | (high << 24);
    all.high = side === WHITE ? (high << 8) | (low >>> 24) : high >>> 8;
    this.scanPieces(all, men.low & ~pawns.low, 0);
    this.scanPieces(all, men.high & ~pawns.high, 32);
  }

  private scanPieces(all: Bitboard, word: number, firstSquare: number): void {
    const { reach, byPiece } = this;
    const { squares, men } = this.board;
    const low = men[WHITE].low | men[BLACK].low;
    const high = men[WHITE].high | men[BLACK].high;
    for (let rest = word; rest !== 0; rest &= rest - 1) {
      const square = firstSquare + lowestBit(rest);
      const kind = squares[square] & KIND_MASK;
      if (kind === KNIGHT || kind === KING) {
        const leaps = kind === KING ? KING_REACH : KNIGHT_REACH;
        reach.low = leaps[2 * square];
        reach.high = leaps[2 * square + 1];
      } else {
        reach.low = reach.high = 0;
        if (kind !== ROOK) addBishopReach(reach, square, low, high);
        if (kind !== BISHOP) addRookReach(reach, square, low, high);
      }
      all.low |= byPiece[2 * square] = reach.low;
      all.high |= byPiece[2 * square + 1] = reach.high;
    }
  }
}
