/** Joins 64 square modules into an array. */
import { Bits, Bool, mux, pack, recordOf } from '../../../compiler/hdl/index.ts';
import { COLOURS } from '../../chess/pieces.ts';
import {
  DIRECTIONS,
  fileOf,
  KNIGHT_JUMPS,
  rankOf,
  SQUARES,
  squareAt,
  STEPS,
  type Offset,
} from '../../chess/squares.ts';
import { SquareSet, type Board, type Side } from '../../signals/chess.ts';
import { ownRank } from '../../signals/geometry.ts';
import type { Incoming, Outgoing } from '../../signals/mesh.ts';
import type { PositionState } from '../../signals/moves.ts';

export interface MeshEnd {
  readonly incoming: Incoming;
  readonly outgoing: Outgoing;
}

/** What reaches a square by this step. Nothing comes from beyond the edge. */
export function arriving<End>(
  ends: readonly End[],
  square: number,
  [files, ranks]: Offset,
  signal: (sender: End) => Bool,
): Bool {
  const sender = squareAt(square, [-files, -ranks]);
  return sender === null ? Bool.zero : signal(ends[sender]);
}

/** Connects each square's inputs to its neighbours' outputs. */
export function wireMesh(ends: readonly MeshEnd[]): void {
  for (const square of SQUARES) {
    const from = (step: Offset, signal: (sent: Outgoing) => Bool): Bool =>
      arriving(ends, square, step, ({ outgoing }) => signal(outgoing));
    ends[square].incoming.set({
      ray: recordOf(DIRECTIONS, (direction) => from(STEPS[direction], ({ ray }) => ray[direction])),
      knights: Bits(8).from(pack(KNIGHT_JUMPS.map((jump) => from(jump, ({ knight }) => knight)))),
      pawns: Bits(4).from(
        pack([
          ...[STEPS.ne, STEPS.nw].map((step) => from(step, ({ pawn }) => pawn.north)),
          ...[STEPS.se, STEPS.sw].map((step) => from(step, ({ pawn }) => pawn.south)),
        ]),
      ),
      push: {
        north: from(STEPS.n, ({ push }) => push.north),
        south: from(STEPS.s, ({ push }) => push.south),
      },
    });
  }
}

export function squareSet(member: (square: number) => Bool): SquareSet {
  return SquareSet.from(pack(SQUARES.map(member)));
}

export const EVERY_SQUARE = SquareSet.zero.not();

export function onlyIf(condition: Bool, squares: SquareSet): SquareSet {
  return mux(condition, squares, 0);
}

export function menOf(board: Board, side: Side): SquareSet {
  return squareSet((square) => board.at(square).side.is(side)).and(occupiedSquares(board));
}

export function occupiedSquares(board: Board): SquareSet {
  return squareSet((square) => board.at(square).kind.isNot('none'));
}

/** The squares that may be victims. In quiescence, empty promotion and en-passant squares are for pawns only. */
export function soughtSquares(
  position: PositionState,
  capturesOnly: Bool,
): Record<'sought' | 'soughtByPawns', SquareSet> {
  const special = squareSet((square) =>
    isEnPassantTarget(position, square).or([0, 7].includes(rankOf(square))),
  );
  const sought = mux(capturesOnly, occupiedSquares(position.board), EVERY_SQUARE);
  return { sought, soughtByPawns: sought.or(special) };
}

/** The square is on this rank as the mover counts. */
export function onMoversRank(turn: Side, square: number, rank: number): Bool {
  return turn.is(...COLOURS.filter((colour) => ownRank(colour, square) === rank));
}

export function isEnPassantTarget({ turn, rights: { enPassant } }: PositionState, square: number): Bool {
  return onMoversRank(turn, square, 6).and(enPassant.possible, enPassant.file.eq(fileOf(square)));
}
