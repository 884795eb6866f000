/** A priority rule as plain data: for each case, the priority of each of the 64 squares. */
import { PIECE_KINDS, type PieceKind } from '../chess/pieces.ts';
import { SQUARE_NAMES, squareNumber, type SquareName } from '../chess/squares.ts';
import type { PriorityRule } from './priorityRule.ts';

export const VICTIM_CASES = ['empty', 'killer', 'pawn', 'knight', 'bishop', 'rook', 'queen'] as const;
export type VictimCase = (typeof VICTIM_CASES)[number];

type Tables<Case extends string> = Readonly<Record<Case, readonly number[]>>;

export interface PriorityTables {
  readonly victim: Tables<VictimCase>;
  readonly aggressor: Tables<PieceKind>;
  /** For a piece on the killer's origin, while the victim is the killer's target. */
  readonly killerAggressor: Tables<PieceKind>;
}

function tabulate<Case extends string>(
  cases: readonly Case[],
  priority: (which: Case, square: SquareName) => number,
): Tables<Case> {
  const rows = cases.map((which) => [which, SQUARE_NAMES.map((square) => priority(which, square))]);
  return Object.fromEntries(rows) as Tables<Case>;
}

export function tabulatePriorities(rule: PriorityRule): PriorityTables {
  return {
    victim: tabulate(VICTIM_CASES, (which, square) =>
      which === 'empty' || which === 'killer'
        ? rule.victim({ square, piece: null, killer: which === 'killer' })
        : rule.victim({ square, piece: which, killer: false }),
    ),
    aggressor: tabulate(PIECE_KINDS, (piece, square) => rule.aggressor({ square, piece, killer: false })),
    killerAggressor: tabulate(PIECE_KINDS, (piece, square) =>
      rule.aggressor({ square, piece, killer: true }),
    ),
  };
}

export function ruleFromTables(tables: PriorityTables): PriorityRule {
  return {
    victim: ({ square, piece, killer }) =>
      tables.victim[piece ?? (killer ? 'killer' : 'empty')][squareNumber(square)],
    aggressor: ({ square, piece, killer }) =>
      (killer ? tables.killerAggressor : tables.aggressor)[piece][squareNumber(square)],
  };
}
