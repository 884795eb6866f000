/**
 * The Polyglot book format: entries of 16 bytes, highest byte first, sorted by key.
 *
 *   key 64 | move 16 | weight 16 | learning data 32, which we neither read nor write
 *
 * A move has its target in bits 0-5, its origin in bits 6-11, and from bit 12 a promotion: 1 knight ... 4 queen.
 */
import { BLACK_PIECE, EMPTY, KIND_MASK, KING, PAWN, pieceCode } from '../../../machine/chess/pieces.ts';
import { CASTLINGS, type Position } from '../../../machine/chess/position.ts';
import {
  CASTLING_SQUARES,
  isCastling,
  legalMovesTo,
  type Move,
  pawnStep,
} from '../../../machine/chess/rules.ts';
import { fileOf, squareAt, squareNumber, STEPS } from '../../../machine/chess/squares.ts';
import { RANDOMS } from './randoms.ts';

export const ENTRY_BYTES = 16;
export const MAX_WEIGHT = 0xffff;

export interface Entry {
  readonly key: bigint;
  readonly move: number;
  readonly weight: number;
}

/** Where each group starts among the random numbers; the pieces come first. */
const CASTLING_RANDOMS = 768;
const EN_PASSANT_RANDOMS = 772;
const WHITE_TO_MOVE_RANDOM = 780;

/** Unlike the repetition rule, the format asks only that a pawn stand beside the other, pinned or not. */
function enPassantFile({ board, turn, enPassant }: Position): number | null {
  if (enPassant === null) return null;
  const pushed = squareNumber(enPassant) - pawnStep(turn);
  const neighbours = [STEPS.e, STEPS.w].flatMap((step) => squareAt(pushed, step) ?? []);
  return neighbours.some((square) => board[square] === pieceCode(turn, 'pawn')) ? fileOf(pushed) : null;
}

export function keyOf(position: Position): bigint {
  let key = position.turn === 'white' ? RANDOMS[WHITE_TO_MOVE_RANDOM] : 0n;
  position.board.forEach((piece, square) => {
    if (piece === EMPTY) return;
    const kind = 2 * ((piece & KIND_MASK) - PAWN) + (piece & BLACK_PIECE ? 0 : 1);
    key ^= RANDOMS[64 * kind + square];
  });
  for (const index of CASTLINGS.keys()) {
    if (position.castling & (1 << index)) key ^= RANDOMS[CASTLING_RANDOMS + index];
  }
  const file = enPassantFile(position);
  return file === null ? key : key ^ RANDOMS[EN_PASSANT_RANDOMS + file];
}

/** Castling is written as the king taking its own rook. */
export function encodeMove(position: Position, move: Move): number {
  const castling = isCastling(position, move)
    ? CASTLING_SQUARES.find(({ kingTarget }) => kingTarget === move.to)
    : undefined;
  const promotion = move.promotion === EMPTY ? 0 : move.promotion - PAWN;
  return (castling?.rook ?? move.to) | (move.from << 6) | (promotion << 12);
}

/** Null unless the move is legal: two positions can share a key. */
export function decodeMove(position: Position, code: number): Move | null {
  const [to, from, piece] = [code & 63, (code >> 6) & 63, (code >> 12) & 7];
  const isKing = (position.board[from] & KIND_MASK) === KING;
  const castling = CASTLING_SQUARES.find(({ king, rook }) => isKing && king === from && rook === to);
  const promotion = piece === 0 ? EMPTY : piece + PAWN;
  const moves = legalMovesTo(position, castling?.kingTarget ?? to);
  return moves.find((move) => move.from === from && move.promotion === promotion) ?? null;
}

export function readEntry(bytes: Buffer): Entry {
  return { key: bytes.readBigUInt64BE(0), move: bytes.readUInt16BE(8), weight: bytes.readUInt16BE(10) };
}

export function packEntries(entries: readonly Entry[]): Buffer {
  const bytes = Buffer.alloc(entries.length * ENTRY_BYTES);
  entries.forEach(({ key, move, weight }, index) => {
    const at = index * ENTRY_BYTES;
    bytes.writeBigUInt64BE(key, at);
    bytes.writeUInt16BE(move, at + 8);
    bytes.writeUInt16BE(weight, at + 10);
  });
  return bytes;
}
