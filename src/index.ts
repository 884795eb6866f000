/** The entry point `cassius`, which docs/reference/library.md describes. Whatever it exports is a promise for good. */

// Describing a machine.
export { DIRECTIONS } from './machine/chess/squares.ts';
export { defineDesign, type DesignDescription } from './machine/design/description.ts';
export { routine } from './machine/microcode/assembler.ts';
export { stockPriorityRule, type PriorityRule } from './machine/moveOrder/priorityRule.ts';
export { ports, type OwnController } from './machine/ports/replaceable.ts';
export type { SearchMove, SearchNode } from './machine/ports/searchTwin.ts';
export {
  defineStatefulTerm,
  type PlacedPiece,
  type TermInputs,
  type TermTwin,
} from './machine/evaluation/statefulTerm.ts';
export { Piece, Score, Side } from './machine/signals/chess.ts';
export { defineTerm, weight } from './machine/evaluation/term.ts';
export { INFINITE_SCORE, MATE } from './machine/protocol/jobs.ts';
export { filterOf } from './machine/protocol/queries.ts';

// Running and checking one.
export { openCore, type Core, type CoreOptions } from './app/library/core.ts';
export { cosimulate, type CosimOptions, type CosimReport } from './app/library/cosimulate.ts';
