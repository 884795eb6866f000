/** The keys of the positions that led to a node: the game's history, then the line under search. */
import type { UciMove } from '../chess/position.ts';
import { upperPieceKey } from '../parts/pieceKeys.ts';
import { MAX_HISTORY } from '../protocol/requests.ts';
import { keyOf, NO_SQUARE, type Board } from './board.ts';

const ROOT = MAX_HISTORY;

const UPPER_KEYS = Int32Array.from({ length: 16 * 64 }, (_, index) => upperPieceKey(index >> 6, index & 63));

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
    let key = (keys[ROOT] = this.currentKey());

    const reach = (this.reaches[0] = Math.min(history.length, clock));
    if (reach > 0) earlier.set(this.board.squares);
    for (let back = 1; back <= reach; back++) {
      const move = history[history.length - back];
      const from = squareIn(move, 0);
      const to = squareIn(move, 2);
      const piece = (earlier[from] = earlier[to]);
      keys[ROOT - back] = key ^= 1 ^ keyOf(piece, from) ^ keyOf(piece, to);
    }
  }

  /** The board has just gone from `ply` to the next, by a move that can be undone or else by any other or a pass. */
  advance(ply: number, isReversible: boolean): void {
    const { keys, reaches } = this;
    keys[ROOT + ply + 1] = this.currentKey();
    reaches[ply + 1] = isReversible ? reaches[ply] + 1 : 0;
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

  private currentKey(): number {
    const { key, side, castling } = this.board;
    return key ^ side ^ (castling << 1);
  }
}
