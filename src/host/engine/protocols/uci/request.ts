import type { GameLine } from '../../../../machine/chess/game.ts';
import { InputError } from '../../../../platform/errors.ts';
import type { Engine, Thinking, Variation } from '../../engine.ts';
import type { Channel } from '../dialogue.ts';
import type { Go } from './commands.ts';
import { decisionLines, NO_MOVE, variationLine } from './replies.ts';

/** One `go`, from its arrival to its one `bestmove`. It can be stopped while it still waits for the engine. */
export class Request {
  private thinking: Thinking | undefined;
  private isStopped = false;
  private isPondering: boolean;
  private release = (): void => undefined;

  /** `game` is null after a `position` that was refused. */
  constructor(
    private readonly game: GameLine | null,
    private readonly go: Go,
  ) {
    this.isPondering = go.limits.ponder === true;
  }

  /** Only another command can end it. */
  get isEndless(): boolean {
    const { depth, nodes, cycles, mateIn, moveTimeMs, clock } = this.go.limits;
    return this.mustHold || (depth ?? nodes ?? cycles ?? mateIn ?? moveTimeMs ?? clock) === undefined;
  }

  /** UCI allows no `bestmove` yet, even if the search has ended. */
  private get mustHold(): boolean {
    return !this.isStopped && (this.go.isInfinite || this.isPondering);
  }

  stop(): void {
    this.isStopped = true;
    this.thinking?.stop();
    this.release();
  }

  ponderHit(): void {
    if (!this.isPondering) return;
    this.isPondering = false;
    this.thinking?.ponderHit();
    if (!this.mustHold) this.release();
  }

  async run(engine: Engine, channel: Channel): Promise<void> {
    let answer = [NO_MOVE];
    try {
      answer = await this.search(engine, channel);
    } catch (error) {
      channel.fail(error);
      if (!(error instanceof InputError)) return;
    }
    if (this.mustHold) await new Promise<void>((resolve) => (this.release = resolve));
    channel.send(...answer);
  }

  private async search(engine: Engine, channel: Channel): Promise<string[]> {
    if (this.game === null)
      return ['info string there is no position to search: the last one was refused', NO_MOVE];
    let best: Variation | undefined;
    this.thinking = engine.think(this.game, { ...this.go.limits, ponder: this.isPondering }, (variation) => {
      if (variation.rank === 1) best = variation;
      channel.send(variationLine(variation));
    });
    if (this.isStopped) this.thinking.stop();
    const decision = await this.thinking.decision.finally(() => (this.thinking = undefined));
    return decisionLines(decision, best);
  }
}
