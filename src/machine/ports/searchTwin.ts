/** What the software twin of a design's own search is written against. */
import type { PieceKind } from '../chess/pieces.ts';
import type { SquareName } from '../chess/squares.ts';

/** A legal move, with the fields of the hardware's. */
export interface SearchMove {
  readonly from: SquareName;
  readonly to: SquareName;
  readonly piece: PieceKind;
  /** What stands on `to`, so null for en passant. */
  readonly captured: PieceKind | null;
  readonly promotion: PieceKind | null;
}

export interface SearchWindow {
  readonly depth: number;
  readonly alpha: number;
  readonly beta: number;
}

/** A position that the search has entered. It has been counted, and the node limit and aborts are seen to. */
export interface SearchNode extends SearchWindow {
  /** 0 at the root. */
  readonly ply: number;
  /** The request's, for mate distances: being mated here scores `rootPly + ply - MATE`. */
  readonly rootPly: number;
  /** The stack is full, so no move can be searched from here. */
  readonly isLastPly: boolean;
  readonly inCheck: boolean;
  /** The halfmove clock, as docs/design/search.md defines it. */
  readonly clock: number;
  /** The static score, for the side to move. */
  evaluate(): number;
  /** The legal moves, in the order in which the generator offers them while the controller sets these outputs. */
  moves(outputs?: { readonly quiescent?: boolean; readonly usesKillers?: boolean }): SearchMove[];
  /** Makes one of this node's moves, runs the twin on the child, and unmakes it. Gives the child's own score. */
  search(move: SearchMove, window: SearchWindow): number;
  /** At the root: the best move and score so far, which a search that stops gives. Elsewhere it does nothing. */
  adopt(move: SearchMove | null, score: number): void;
  /** Makes one of this node's moves the killer of its ply. */
  storeKiller(move: SearchMove): void;
}

/** Scores one node, for its side to move. */
export type SearchTwin = (node: SearchNode) => number;

/** @internal Unwinds a twin when its search meets the node limit or is aborted. */
export class SearchStopped extends Error {
  constructor(readonly status: 'nodeLimit' | 'aborted') {
    super('The search has stopped. A twin must not catch this.');
  }
}
