/** Joins 64 square modules into an array. */
import { Bits, Bool, type ModuleBuilder, mux, pack, recordOf } from '../../../compiler/hdl/index.ts';
import { DIRECTIONS, KNIGHT_JUMPS, STEPS } from '../../chess/squares.ts';
import { SquareSet, type Board, type Side } from '../../signals/chess.ts';
import type { Incoming, Outgoing } from '../../signals/mesh.ts';
import type { PositionState } from '../../signals/moves.ts';
import { squaresWith, type At } from '../../signals/squareSets.ts';

/** Connects a square's inputs to its neighbours' outputs. */
export function wireMesh(at: At, { incoming, outgoing }: { incoming: Incoming; outgoing: Outgoing }): void {
  const { ray, knight, pawn, push } = outgoing;
  incoming.set({
    ray: recordOf(DIRECTIONS, (direction) => at.arriving(ray[direction], STEPS[direction])),
    knights: Bits(8).from(pack(KNIGHT_JUMPS.map((jump) => at.arriving(knight, jump)))),
    pawns: Bits(4).from(
      pack([
        ...[STEPS.ne, STEPS.nw].map((step) => at.arriving(pawn.north, step)),
        ...[STEPS.se, STEPS.sw].map((step) => at.arriving(pawn.south, step)),
      ]),
    ),
    push: { north: at.arriving(push.north, STEPS.n), south: at.arriving(push.south, STEPS.s) },
  });
}

export const EVERY_SQUARE = SquareSet.zero.not();

export function onlyIf(condition: Bool, squares: SquareSet): SquareSet {
  return mux(condition, squares, 0);
}

export function menOf(m: ModuleBuilder, name: string, board: Board, side: Side): SquareSet {
  return squaresWith(m, name, ({ square }) =>
    board.at(square).side.is(side).and(board.at(square).kind.isNot('none')),
  );
}

export function occupiedSquares(m: ModuleBuilder, board: Board): SquareSet {
  return squaresWith(m, 'occupied', ({ square }) => board.at(square).kind.isNot('none'));
}

export function enPassantSquares(m: ModuleBuilder, position: PositionState): SquareSet {
  return squaresWith(m, 'enPassantTargets', (at) => isEnPassantTarget(position, at));
}

const BACK_RANKS = 0xff000000000000ffn;

/** The squares that may be victims. In quiescence, empty promotion and en-passant squares are for pawns only. */
export function soughtSquares(
  m: ModuleBuilder,
  { occupied, enPassant }: Readonly<Record<'occupied' | 'enPassant', SquareSet>>,
  capturesOnly: Bool,
): Record<'sought' | 'soughtByPawns', SquareSet> {
  const sought = m.wire('sought', mux(capturesOnly, occupied, EVERY_SQUARE));
  const special = enPassant.or(m.constant('BACK_RANKS', SquareSet, BACK_RANKS));
  return { sought, soughtByPawns: m.wire('soughtByPawns', sought.or(special)) };
}

/** The square is on this rank as the mover counts, from 1 to 8. */
export function onMoversRank(turn: Side, at: At, rank: number): Bool {
  return turn
    .is('white')
    .and(at.rank.eq(rank - 1))
    .or(turn.is('black').and(at.rank.eq(8 - rank)));
}

export function isEnPassantTarget({ turn, rights: { enPassant } }: PositionState, at: At): Bool {
  return onMoversRank(turn, at, 6).and(enPassant.possible, enPassant.file.eq(at.file));
}
