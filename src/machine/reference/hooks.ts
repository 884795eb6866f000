/** How a caller watches and stops the reference engine. The events are those of docs/design/search.md. */
import { opponentOf } from '../chess/pieces.ts';
import type { Position, UciMove } from '../chess/position.ts';

/** How an event names the null move, as UCI does. */
export const NULL_MOVE: UciMove = '0000';

export function afterPass(position: Position): Position {
  const { turn, halfmoveClock } = position;
  return { ...position, turn: opponentOf(turn), enPassant: null, halfmoveClock: halfmoveClock + 1 };
}

export interface NodeEntered {
  readonly ply: number;
  /** The move that led here, which may be `NULL_MOVE`; null at the root. */
  readonly move: UciMove | null;
  readonly depth: number;
  readonly alpha: number;
  readonly beta: number;
}

export interface NodeLeft {
  readonly ply: number;
  readonly score: number;
}

/** The nodes that are still open when a search stops are never left. */
export interface SearchObserver {
  nodeEntered(event: NodeEntered): void;
  nodeLeft(event: NodeLeft): void;
}

export interface Hooks {
  /** Asked at the start of a search or perft, and then every `ABORT_INTERVAL` nodes. */
  shouldAbort?(): boolean;
  readonly observer?: SearchObserver;
}

/** A power of two. */
export const ABORT_INTERVAL = 1024;
