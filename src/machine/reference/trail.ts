/** The keys of the positions that led to a node: the game's history, then the line under search. */
import * as kinds from '../chess/pieces.ts';
import type { UciMove } from '../chess/position.ts';
import { pieceKey, upperPieceKey } from '../parts/pieceKeys.ts';
import { MAX_HISTORY } from '../protocol/requests.ts';
import { NO_SQUARE, rookHome, type Board } from './board.ts';
import * as moveFields from './move.ts';
import type { Move } from './move.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { BLACK_PIECE, KIND_MASK, KING, PAWN, ROOK } = kinds;
const { NO_MOVE, originOf, promotionOf, targetOf } = moveFields;
const ROOT = MAX_HISTORY;

const KEYS = Int32Array.from({ length: 16 * 64 }, (_, index) => pieceKey(index >> 6, index & 63));
const keyOf = (piece: number, square: number): number => KEYS[(piece << 6) | square];

const UPPER_KEYS = Int32Array.from(KEYS, (_, index) => upperPieceKey(index >> 6, index & 63));

/** The bits that a long key has above the usual 32. Few nodes need them, so they are not kept move by move. */
export function upperKeyOf({ squares }: Board): number {
  let key = 0;
  for (let square = 0; square < 64; square++) key ^= UPPER_KEYS[(squares[square] << 6) | square];
  return key;
}

const squareIn = (move: UciMove, at: number): number =>
  move.charCodeAt(at) - 'a'.charCodeAt(0) + 8 * (move.charCodeAt(at + 1) - '1'.charCodeAt(0));

export class Trail {
  /** At `ROOT + ply`, with the history below the root. */
  private readonly keys: Int32Array;
  /** By ply: how many plies back the same position could stand. */
  private readonly reaches: Int32Array;
  private readonly earlier = new Uint8Array(64);

  constructor(
    private readonly board: Board,
    plies: number,
  ) {
    this.keys = new Int32Array(ROOT + plies);
    this.reaches = new Int32Array(plies);
  }

  /** The board must hold the root. */
  begin(history: readonly UciMove[], clock: number): void {
    const { keys, earlier } = this;
    const { squares, side, castling } = this.board;
    let key = side | (castling << 1);
    for (let square = 0; square < 64; square++) key ^= keyOf(squares[square], square);
    keys[ROOT] = key;

    const reach = (this.reaches[0] = Math.min(history.length, clock));
    if (reach > 0) earlier.set(squares);
    for (let back = 1; back <= reach; back++) {
      const move = history[history.length - back];
      const from = squareIn(move, 0);
      const to = squareIn(move, 2);
      const piece = (earlier[from] = earlier[to]);
      keys[ROOT - back] = key ^= 1 ^ keyOf(piece, from) ^ keyOf(piece, to);
    }
  }

  /** What `move` does to the pieces' share of the key. The board must hold the position before it. */
  changeBy(move: Move): number {
    const { squares, enPassant } = this.board;
    const from = originOf(move);
    const to = targetOf(move);
    const piece = squares[from];
    const colour = piece & BLACK_PIECE;
    const arriving = promotionOf(move) === 0 ? piece : colour | promotionOf(move);
    const change = keyOf(piece, from) ^ keyOf(arriving, to) ^ keyOf(squares[to], to);
    const kind = piece & KIND_MASK;
    if (kind === PAWN && to === enPassant) return change ^ keyOf(piece ^ BLACK_PIECE, to ^ 8);
    if (kind !== KING || Math.abs(to - from) !== 2) return change;
    return change ^ keyOf(colour | ROOK, rookHome(from, to)) ^ keyOf(colour | ROOK, (from + to) >> 1);
  }

  /** The board has just gone from `ply` to the next by `move`, or by a null move if that is `NO_MOVE`. */
  advance(ply: number, move: Move, change: number, castlingBefore: number, clock: number): void {
    const { keys, reaches } = this;
    keys[ROOT + ply + 1] = keys[ROOT + ply] ^ change ^ 1 ^ ((castlingBefore ^ this.board.castling) << 1);
    reaches[ply + 1] = move === NO_MOVE || clock === 0 ? 0 : reaches[ply] + 1;
  }

  repeats(ply: number): boolean {
    const { keys } = this;
    const here = ROOT + ply;
    const oldest = here - this.reaches[ply];
    for (let index = here - 4; index >= oldest; index -= 2) if (keys[index] === keys[here]) return true;
    return false;
  }

  /** The board must hold the position at `ply`. */
  tableKey(ply: number): number {
    const { enPassant } = this.board;
    return this.keys[ROOT + ply] ^ (enPassant === NO_SQUARE ? 0 : (8 | (enPassant & 7)) << 5);
  }
}
