/** What an option's twin sees of the reference's search, and its hooks at the steps of docs/design/search.md. */
import type { SearchJob } from '../protocol/jobs.ts';

/** The board under search. */
export interface BoardView {
  /** The square that a pawn has just passed over, or -1. */
  readonly enPassant: number;
  positionKey(): number;
  /** The bits that a long key has above the usual 32. */
  upperKey(): number;
  /** Other than pawns and the king. */
  moverHasPieces(): boolean;
}

/** A node that is not quiet. A move is a number here, and 0 is none. */
export interface FullNode {
  readonly ply: number;
  /** Its distance from the host's root. */
  readonly height: number;
  readonly depth: number;
  /** As on entry. */
  readonly alpha: number;
  readonly beta: number;
  readonly clock: number;
  readonly inCheck: boolean;
  readonly mayPrune: boolean;
  readonly followsPass: boolean;
  /** If it is among the node's moves, it goes before them all. */
  firstMove: number;
  staticScore(): number;
  /** The node returns this without trying a move. */
  settle(score: number): true;
  /** The node tries only its forcing moves, and `best` starts as alpha. */
  concede(): true;
}

export interface Searching {
  readonly stackPlies: number;
  readonly board: BoardView;
  /** Makes the null move, and searches the child with a null window at beta. */
  scoreOfPassing(node: FullNode, depth: number): number;
}

/** A hook that no option has is never called. */
export interface TwinHooks {
  /** A request starts. The board holds its root. */
  readonly begins?: (job: SearchJob, clock: number) => void;
  /** Step 2, below the root. */
  readonly draws?: (ply: number, clock: number, followsPass: boolean) => boolean;
  /** Step 4, in a quiet node that may prune and has not cut off: `best` starts as alpha. */
  readonly concedes?: (ply: number, staticScore: number, alpha: number) => boolean;
  /** Step 5 in such a node, for a capture that does not promote. The pieces are codes of kinds. */
  readonly skipsCapture?: (ply: number, piece: number, prey: number, isDefended: boolean) => boolean;
  /** Between steps 4 and 5, with a depth above 0. After true, no later option is consulted. */
  readonly appraises?: (node: FullNode) => boolean;
  /** Step 5.1: the node's children keep its depth. */
  readonly extendsChildren?: (node: FullNode) => boolean;
  /** Step 5.1, for a quiet move that gives no check: the plies by which a first, null-window search is shallower. */
  readonly reduction?: (node: FullNode, quietMovesTried: number) => number;
  /** Step 7, with a depth above 0. `goodMove` is the last that beat alpha. */
  readonly returns?: (node: FullNode, score: number, goodMove: number) => void;
}
