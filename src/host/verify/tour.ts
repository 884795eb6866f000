/**
 * Generated positions that take every piece to every square. The arrays are wired square by square, so a broken
 * wire shows only when the right piece stands in the right place.
 */
import {
  type Colour,
  COLOURS,
  EMPTY,
  opponentOf,
  PIECE_KINDS,
  type PieceCode,
  pieceCode,
  type PieceKind,
} from '../../machine/chess/pieces.ts';
import type { Position } from '../../machine/chess/position.ts';
import { Random } from '../../machine/chess/random.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import { checkers } from '../../machine/chess/rules.ts';
import { fileOf, flipRank, rankOf, SQUARE_NAMES, SQUARES } from '../../machine/chess/squares.ts';

const SEED = 1;
const EXTRAS: readonly PieceKind[] = ['pawn', 'pawn', 'pawn', 'knight', 'bishop', 'rook', 'queen'];
/** With the featured piece, a side stays within 8 pawns. */
const MAX_EXTRAS = 7;

function canStand(kind: PieceKind, square: number): boolean {
  return kind !== 'pawn' || rankOf(square) % 7 !== 0;
}

/** Whether a queen or a knight on `from` would move to `to` on an empty board. */
function isInReach(from: number, to: number): boolean {
  const [files, ranks] = [Math.abs(fileOf(from) - fileOf(to)), Math.abs(rankOf(from) - rankOf(to))];
  return files === ranks || files * ranks === 0 || files * ranks === 2;
}

/** The other side's piece of the same kind stands opposite, so both colours visit every square. */
function scatter(random: Random, turn: Colour, kind: PieceKind, square: number): PieceCode[] {
  const board = new Array<PieceCode>(64).fill(EMPTY);
  board[square] = pieceCode(turn, kind);
  board[flipRank(square) ^ 4] = pieceCode(opponentOf(turn), kind);
  // Queens and knights get room for all their moves; the other pieces meet blockers.
  const needsRoom = kind === 'queen' || kind === 'knight';
  const open = SQUARES.filter((other) => !(needsRoom && isInReach(square, other)));
  for (const colour of COLOURS) {
    const extras = Array.from({ length: 1 + random.below(MAX_EXTRAS) }, () => random.pick(EXTRAS));
    for (const man of kind === 'king' ? extras : (['king', ...extras] as const)) {
      const free = open.filter((other) => board[other] === EMPTY && canStand(man, other));
      board[random.pick(free)] = pieceCode(colour, man);
    }
  }
  return board;
}

function featuring(random: Random, kind: PieceKind, square: number): Position {
  const turn = COLOURS[fileOf(square) % 2];
  for (;;) {
    const board = scatter(random, turn, kind, square);
    if (COLOURS.some((colour) => checkers(board, colour).length > 0)) continue;
    return { board, turn, castling: 0, enPassant: null, halfmoveClock: 0, fullmoveNumber: 1 };
  }
}

export function tourPositions(): PositionRecord[] {
  const random = new Random(SEED);
  return PIECE_KINDS.flatMap((kind) =>
    SQUARES.filter((square) => canStand(kind, square)).map((square) => ({
      id: `tour: ${kind} on ${SQUARE_NAMES[square]}`,
      position: featuring(random, kind, square),
    })),
  );
}
