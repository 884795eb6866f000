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
import type { Incoming, Outgoing } from '../../parts/mesh.ts';
import { SquareSet, type Side } from '../../parts/signals.ts';
import { ownRank } from '../geometry.ts';
import type { PositionState } from '../../parts/shapes.ts';

export interface MeshEnd {
  readonly incoming: Incoming;
  readonly outgoing: Outgoing;
}

/** Connects each square's inputs to its neighbours' outputs. Nothing comes from beyond the edge. */
export function wireMesh(ends: readonly MeshEnd[]): void {
  for (const square of SQUARES) {
    const arriving = ([files, ranks]: Offset, signal: (sent: Outgoing) => Bool): Bool => {
      const sender = squareAt(square, [-files, -ranks]);
      return sender === null ? Bool.zero : signal(ends[sender].outgoing);
    };
    ends[square].incoming.set({
      ray: recordOf(DIRECTIONS, (direction) => arriving(STEPS[direction], ({ ray }) => ray[direction])),
      knights: Bits(8).from(pack(KNIGHT_JUMPS.map((jump) => arriving(jump, ({ knight }) => knight)))),
      kings: Bits(8).from(
        pack(DIRECTIONS.map((direction) => arriving(STEPS[direction], ({ king }) => king))),
      ),
      pawns: Bits(4).from(
        pack([
          ...[STEPS.ne, STEPS.nw].map((step) => arriving(step, ({ pawn }) => pawn.north)),
          ...[STEPS.se, STEPS.sw].map((step) => arriving(step, ({ pawn }) => pawn.south)),
        ]),
      ),
      push: {
        north: arriving(STEPS.n, ({ push }) => push.north),
        south: arriving(STEPS.s, ({ push }) => push.south),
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

/** The squares that may be victims. In quiescence, empty promotion and en-passant squares are for pawns only. */
export function soughtSquares(
  position: PositionState,
  capturesOnly: Bool,
): Record<'sought' | 'soughtByPawns', SquareSet> {
  const occupied = squareSet((square) => position.board.at(square).kind.isNot('none'));
  const special = squareSet((square) =>
    isEnPassantTarget(position, square).or([0, 7].includes(rankOf(square))),
  );
  const sought = mux(capturesOnly, occupied, EVERY_SQUARE);
  return { sought, soughtByPawns: sought.or(special) };
}

/** The square is on this rank as the mover counts. */
export function onMoversRank(turn: Side, square: number, rank: number): Bool {
  return turn.is(...COLOURS.filter((colour) => ownRank(colour, square) === rank));
}

export function isEnPassantTarget({ turn, rights: { enPassant } }: PositionState, square: number): Bool {
  return onMoversRank(turn, square, 6).and(enPassant.possible, enPassant.file.eq(fileOf(square)));
}
