/** When the host search leaves something out, and by what margins, in centipawns. */
import type { Survey } from './surveyor.ts';
import type { Switches } from './switches.ts';

const FUTILITY_DEPTH = 4;
const EXTENDED_FUTILITY_DEPTH = 7;
const RAZORING_DEPTH = 4;

function trustsStaticScore(depth: number, on: Switches): boolean {
  if (depth <= FUTILITY_DEPTH) return depth > 0 && on.Futility;
  return depth <= EXTENDED_FUTILITY_DEPTH && on.ExtendedFutility;
}

/** What the mover should keep whatever the opponent does in so many plies. */
export function futilityFloor({ staticScore }: Survey, depth: number, on: Switches): number {
  return trustsStaticScore(depth, on) ? staticScore - 30 - 90 * depth : -Infinity;
}

/** The most that a quiet move should bring, if its search would be so deep. */
export function futilityCeiling(
  { staticScore }: Survey,
  depth: number,
  searched: number,
  on: Switches,
): number {
  return trustsStaticScore(depth, on) ? staticScore + 150 + 120 * searched : Infinity;
}

export function isRazored({ staticScore }: Survey, depth: number, alpha: number, on: Switches): boolean {
  return on.Razoring && depth >= 2 && depth <= RAZORING_DEPTH && staticScore + 300 + 150 * depth <= alpha;
}

/** The depth at which to search after a pass, or null if a pass would prove nothing. */
export function depthAfterPass(survey: Survey, depth: number, beta: number, on: Switches): number | null {
  if (!on.NullMove || depth < 2 || !survey.moverHasPieces || survey.staticScore < beta) return null;
  return Math.max(0, depth - 3 - Math.floor(depth / 4));
}

/** The plies to take from a quiet move that is `index` in its node's order, and has that `merit` from -1 to 1. */
export function lateMoveReduction(depth: number, index: number, merit: number, isPrincipal: boolean): number {
  if (depth < 3 || index < 2) return 0;
  const plies = 0.7 + (Math.log(depth) * Math.log(index)) / 2.4 - merit - (isPrincipal ? 1 : 0);
  return Math.max(0, Math.min(Math.floor(plies), depth - 2));
}
