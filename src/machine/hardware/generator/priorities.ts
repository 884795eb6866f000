/** A priority rule as tables: each square's input to a comparator tree. */
import { bitsFor, Bool, mux, UInt, type ModuleBuilder, type Shape } from '../../../compiler/hdl/index.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { SQUARE_NAMES, type SquareName } from '../../chess/squares.ts';
import type { PriorityRule } from '../../parts/priorityRule.ts';
import { Board, byKind, Square, SquareSet } from '../../parts/signals.ts';

/** One more than the rule's priority, since a tree takes 0 for "not asking". */
export type Ranking = (square: SquareName, piece: PieceKind | null, killer: boolean) => number;

export function victimRanking(rule: PriorityRule): Ranking {
  return (square, piece, killer) =>
    piece === 'king' ? 0 : 1 + rule.victim({ square, piece, killer: killer && piece === null });
}

export function aggressorRanking(rule: PriorityRule): Ranking {
  return (square, piece, killer) => (piece === null ? 0 : 1 + rule.aggressor({ square, piece, killer }));
}

/** The narrowest number that holds every rank. */
export function rankShape(...rankings: readonly Ranking[]): Shape<UInt> {
  const ranks = SQUARE_NAMES.flatMap((square) =>
    [null, ...PIECE_KINDS].flatMap((piece) =>
      rankings.flatMap((rank) => [rank(square, piece, false), rank(square, piece, true)]),
    ),
  );
  return UInt(bitsFor(Math.max(...ranks)));
}

export function rankOn(
  board: Board,
  square: number,
  isKiller: Bool,
  ranking: Ranking,
  shape: Shape<UInt>,
): UInt {
  const { kind } = board.at(square);
  const rank = (piece: PieceKind | null, killer: boolean): number =>
    ranking(SQUARE_NAMES[square], piece, killer);
  const table = (killer: boolean): UInt => byKind(kind, shape, (piece) => rank(piece, killer));
  const isEmpty = kind.is('none');
  // A killer usually raises only an empty square, or gives every man one rank, and then needs no second table.
  if (PIECE_KINDS.every((piece) => rank(piece, true) === rank(piece, false))) {
    return mux(isKiller.and(isEmpty), rank(null, true), table(false));
  }
  if (rank(null, true) === 0 && PIECE_KINDS.every((piece) => rank(piece, true) === rank('pawn', true))) {
    return mux(isKiller.unless(isEmpty), rank('pawn', true), table(false));
  }
  return mux(isKiller, table(true), table(false));
}

/** A tree's 64 inputs, named `priority_a1` and so on. */
export function priorities(m: ModuleBuilder, asking: SquareSet, rankOf: (square: number) => UInt): UInt[] {
  return SQUARE_NAMES.map((name, square) =>
    m.wire(`priority_${name}`, mux(asking.bit(square), rankOf(square), 0)),
  );
}

/** The ports that every arbiter has. */
export const ARBITER_INPUTS = { board: Board, killer: Square, hasKiller: Bool };
export const ARBITER_OUTPUTS = { found: Bool, square: Square };
