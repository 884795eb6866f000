/** What a referee sees of a chess engine, ours or another's. */
import type { GameLine } from '../../../machine/chess/game.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { GameClock, Limits } from '../../engine/engine.ts';

export interface MoveLimits extends Pick<Limits, 'depth' | 'nodes' | 'cycles' | 'moveTimeMs' | 'clock'> {
  /** The other side's, if it has one. */
  readonly otherClock?: GameClock;
}

/** What an engine says of its search; null for what it does not say. */
export interface SearchInfo {
  /** In centipawns, for the side to move; null when `mate` is not. */
  readonly score: number | null;
  /** In moves, negative when being mated. */
  readonly mate: number | null;
  readonly depth: number | null;
  readonly nodes: number | null;
}

export const NO_ASSESSMENT: SearchInfo = { score: null, mate: null, depth: null, nodes: null };

export interface Reply extends SearchInfo {
  /** A legal move in UCI notation. Null if there is none, or if the engine resigns. */
  readonly move: string | null;
  /** From the order to move until the move. */
  readonly elapsedMs: number;
}

export interface Player {
  readonly name: string;
  /** @throws InputError if the engine cannot be given this game or these limits. */
  check(game: GameLine, limits: MoveLimits): void;
  /** Forgets the last game, and settles once the engine is ready to move in this one. */
  newGame(game: GameLine, limits: MoveLimits): Promise<void>;
  /** @throws Forfeit, after which the player is fit only to be closed. */
  think(game: GameLine, limits: MoveLimits): Promise<Reply>;
  close(): Promise<void>;
}

/** The referee decides whether a flag has fallen; a player stops waiting this long after. */
export const MAX_TIME_MARGIN_MS = 2_000;

export const FORFEIT_CAUSES = ['illegalMove', 'crash', 'time'] as const;
export type ForfeitCause = (typeof FORFEIT_CAUSES)[number];

/** An engine has failed. In a match that loses the game; elsewhere it is a tool's failure like any other. */
export class Forfeit extends ToolError {
  constructor(
    readonly kind: ForfeitCause,
    message: string,
  ) {
    super(message);
  }
}
