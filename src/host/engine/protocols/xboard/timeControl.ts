import type { Limits } from '../../engine.ts';
import { numberOf, wordsOf } from '../dialogue.ts';

/** Whatever follows the minutes and seconds is ignored, as the protocol asks. */
const BASE_TIME = /^(\d+\.?\d*)(?::(\d+\.?\d*))?/;

/** XBoard's `level`, `st`, `sd` and `time`. Each setter says whether it could read its text. */
export class TimeControl {
  /** XBoard's own default is 40 moves in 5 minutes. 0 moves is the whole game. */
  private session = { moves: 40, baseMs: 300_000, incrementMs: 0 };
  private firstPly = 0;
  private remainingMs = this.session.baseMs;
  private moveTimeMs: number | undefined;
  private depth: number | undefined;

  newGame(): void {
    this.remainingMs = this.session.baseMs;
    this.depth = undefined;
    this.newPosition();
  }

  /** Plies count from 0 again. */
  newPosition(): void {
    this.firstPly = 0;
  }

  /** In mid-game, the session starts at this ply. */
  setLevel(text: string, ply: number): boolean {
    const words = wordsOf(text);
    const [moves, base, increment] = [numberOf(words[0]), BASE_TIME.exec(words[1] ?? ''), numberOf(words[2])];
    if (moves === null || moves < 0 || base === null || increment === null || increment < 0) return false;
    const [, minutes, seconds = '0'] = base;
    const baseMs = 1000 * (60 * Number(minutes) + Number(seconds));
    this.session = { moves: Math.floor(moves), baseMs, incrementMs: 1000 * increment };
    this.firstPly = ply;
    this.remainingMs = baseMs;
    this.moveTimeMs = undefined;
    return true;
  }

  setMoveTime(text: string): boolean {
    const seconds = numberOf(text);
    if (seconds !== null) this.moveTimeMs = Math.max(1, 1000 * seconds);
    return seconds !== null;
  }

  setDepth(text: string): boolean {
    const depth = numberOf(text);
    if (depth !== null) this.depth = Math.max(1, Math.floor(depth));
    return depth !== null;
  }

  setRemaining(text: string): boolean {
    const centiseconds = numberOf(text);
    if (centiseconds !== null) this.remainingMs = Math.max(0, 10 * centiseconds);
    return centiseconds !== null;
  }

  /** Keeps the clock after our move at this ply, for pondering and for a GUI that sends no `time`. */
  charge(elapsedMs: number, ply: number): void {
    const { baseMs, incrementMs } = this.session;
    const gained = incrementMs + (this.movesToGo(ply) === 1 ? baseMs : 0);
    this.remainingMs = Math.max(0, this.remainingMs - elapsedMs) + gained;
  }

  limitsAt(ply: number): Limits {
    const { depth, moveTimeMs, remainingMs, session } = this;
    // With `st`, a GUI may call the flag at the very instant, so the move must be on its way by then.
    if (moveTimeMs !== undefined) return { depth, moveTimeMs: moveTimeMs - Math.min(50, moveTimeMs / 4) };
    return {
      depth,
      clock: { remainingMs, incrementMs: session.incrementMs, movesToGo: this.movesToGo(ply) },
    };
  }

  private movesToGo(ply: number): number | undefined {
    const { moves } = this.session;
    return moves === 0 ? undefined : moves - (Math.floor(Math.max(0, ply - this.firstPly) / 2) % moves);
  }
}

/** Whether a search that was begun under `assumed` can stand for one under `actual`. */
export function stillHolds(assumed: Limits, actual: Limits): boolean {
  const timeOf = ({ clock }: Limits): number => clock?.remainingMs ?? 0;
  return (
    assumed.depth === actual.depth &&
    assumed.moveTimeMs === actual.moveTimeMs &&
    assumed.clock?.movesToGo === actual.clock?.movesToGo &&
    assumed.clock?.incrementMs === actual.clock?.incrementMs &&
    timeOf(actual) >= 0.95 * timeOf(assumed)
  );
}
