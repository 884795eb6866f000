import type { GameLine } from '../../../machine/chess/game.ts';
import type { Position } from '../../../machine/chess/position.ts';
import type { Decision, Engine, Limits, Thinking, Variation } from '../engine.ts';
import type { Channel } from './dialogue.ts';

/** What a hint may cost when the engine expects no move already. */
export const HINT_LIMITS: Limits = { moveTimeMs: 300 };

/** A search for a dialogue that keeps the game itself, and so may lose interest in the answer. */
export class Search {
  /** Null if the search was cancelled or has failed; a failure has been reported. */
  readonly decision: Promise<Decision | null>;
  /** The latest first line. */
  best: Variation | undefined;
  private readonly thinking: Thinking;
  private isCancelled = false;

  constructor(
    engine: Engine,
    channel: Channel,
    game: GameLine,
    readonly limits: Limits,
    onVariation?: (variation: Variation) => void,
  ) {
    this.thinking = engine.think(game, limits, (variation) => {
      if (variation.rank === 1) this.best = variation;
      if (!this.isCancelled) onVariation?.(variation);
    });
    this.decision = this.thinking.decision.then(
      (decision) => (this.isCancelled ? null : decision),
      (error) => {
        channel.fail(error);
        return null;
      },
    );
  }

  stop(): void {
    this.thinking.stop();
  }

  ponderHit(): void {
    this.thinking.ponderHit();
  }

  /** Resolves when the engine is free again. */
  async cancel(): Promise<void> {
    this.isCancelled = true;
    this.stop();
    await this.decision;
  }
}

/** By its last search, it is a pawn down, or no better than level from move 40 on. */
export function acceptsDraw(last: Decision | undefined, { fullmoveNumber }: Position): boolean {
  return last !== undefined && last.depth > 0 && last.score <= (fullmoveNumber >= 40 ? 0 : -100);
}
