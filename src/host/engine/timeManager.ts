/** How long to think about a move. */
import type { GameClock, Limits } from './engine.ts';

/** In sudden death, plan as if so many moves were left. */
const MOVES_AHEAD = 24;
/** How much longer than planned a move in trouble may take. */
const STRETCH = 4;
const BRANCHING = { least: 1.3, usual: 2, most: 8 };

export interface Budget {
  /** What the move should take; null when the time is fixed, or there is no limit. */
  readonly plannedMs: number | null;
  /** When the search is stopped, wherever it is. */
  readonly deadlineMs: number;
}

function shareOf({ remainingMs, incrementMs, movesToGo }: GameClock, overheadMs: number): Budget {
  const moves = Math.max(1, Math.min(movesToGo ?? MOVES_AHEAD, 2 * MOVES_AHEAD));
  const usable = Math.max(0, remainingMs - overheadMs);
  // Each move to come pays the overhead and earns the increment, but this move's is not on the clock yet.
  const ahead = usable + (moves - 1) * (0.8 * incrementMs - overheadMs);
  const most = usable * (moves === 1 ? 0.7 : 0.3);
  const plannedMs = Math.min(Math.max(ahead, usable / 2) / moves, most);
  return { plannedMs, deadlineMs: Math.min(STRETCH * plannedMs, most) };
}

/** `overheadMs` is what a move loses between the engine and the clock. */
export function budgetOf({ clock, moveTimeMs = Infinity }: Limits, overheadMs: number): Budget {
  const share = clock ? shareOf(clock, overheadMs) : { plannedMs: null, deadlineMs: Infinity };
  return { plannedMs: share.plannedMs, deadlineMs: Math.max(0, Math.min(share.deadlineMs, moveTimeMs)) };
}

export interface Iteration {
  /** Both from the start of the search. */
  readonly nodes: number;
  readonly elapsedMs: number;
  readonly score: number;
  readonly move: number;
}

/** By how much each iteration multiplies the search. Taken over two, since odd and even depths differ. */
export function branchingFactor(iterations: readonly Iteration[]): number {
  if (iterations.length < 3) return BRANCHING.usual;
  const [older, , last] = iterations.slice(-3);
  return Math.max(BRANCHING.least, Math.min(Math.sqrt(last.nodes / older.nodes), BRANCHING.most));
}

/** More time after a change of mind or a fall in the score, and less when the last iterations all agree. */
function unrest(iterations: readonly Iteration[]): number {
  const recent = iterations.slice(-5);
  const last = recent[recent.length - 1];
  const before = recent.at(-2) ?? last;
  if (before.move !== last.move || before.score - last.score > 30) return 1.7;
  return recent.every(({ move }) => move === last.move) ? 0.9 : 1.2;
}

/** `spentMs` is the part of the search that was on our clock. */
export function hasTimeForMore(
  { plannedMs, deadlineMs }: Budget,
  iterations: readonly Iteration[],
  spentMs: number,
  predicts: boolean,
): boolean {
  if (plannedMs === null) return true;
  if (!predicts) return spentMs < plannedMs * 0.6;
  const nextMs = iterations[iterations.length - 1].elapsedMs * (branchingFactor(iterations) - 1);
  // Half of an iteration is mostly enough to finish its first move, which is of use by itself.
  return spentMs + nextMs / 2 < Math.min(plannedMs * unrest(iterations), deadlineMs);
}
