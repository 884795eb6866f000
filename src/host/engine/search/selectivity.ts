/** When the host search leaves something out, and by what margins, in centipawns. */
import type { NodeEvaluation } from './nodeEvaluator.ts';
import type { Switches } from './switches.ts';

const FUTILITY_DEPTH = 4;
const EXTENDED_FUTILITY_DEPTH = 6;
const RAZORING_DEPTH = 4;
/** With so many squares round a king under attack, a mate may be near, and the static score says little. */
const DANGER = 3;
/** With so many, an attack is under way. */
const ATTACK = 2;
/** A core may skip quiet checks in its last ply, so a threat of mate takes two to see. */
const DEPTH_TO_SEE_MATE = 2;

function trustsStaticScore(depth: number, pressure: number, on: Switches): boolean {
  if (pressure >= DANGER) return false;
  if (depth <= FUTILITY_DEPTH) return depth > 0 && on.Futility;
  return depth <= EXTENDED_FUTILITY_DEPTH && on.ExtendedFutility;
}

/** What the mover should keep whatever the opponent does in so many plies. */
export function futilityFloor(
  { staticScore, pressureOnMover }: NodeEvaluation,
  depth: number,
  on: Switches,
): number {
  return trustsStaticScore(depth, pressureOnMover, on) ? staticScore - 30 - 100 * depth : -Infinity;
}

/** The most that a quiet move, from one position to another, should bring. */
export function futilityCeiling(
  before: NodeEvaluation,
  after: NodeEvaluation,
  depth: number,
  on: Switches,
): number {
  return trustsStaticScore(depth, after.pressureOnMover, on)
    ? before.staticScore + 50 + 100 * depth
    : Infinity;
}

export function isRazored(evaluation: NodeEvaluation, depth: number, alpha: number, on: Switches): boolean {
  if (!on.Razoring || depth < 2 || depth > RAZORING_DEPTH || evaluation.pressureOnOpponent >= ATTACK)
    return false;
  return evaluation.staticScore + 300 + 150 * depth <= alpha;
}

/** The depth at which to search after a pass, or null if a pass would prove nothing. */
export function depthAfterPass(
  evaluation: NodeEvaluation,
  depth: number,
  beta: number,
  on: Switches,
): number | null {
  if (!on.NullMove || depth < 2 || !evaluation.moverHasPieces || evaluation.staticScore < beta) return null;
  const least = evaluation.pressureOnMover >= ATTACK ? Math.min(DEPTH_TO_SEE_MATE, depth - 1) : 0;
  return Math.max(least, depth - 3 - Math.floor(depth / 5));
}

/** The plies to take from a quiet move that is `index` in its node's order. Each point of `promise` saves one. */
export function lateMoveReduction(depth: number, index: number, promise: number): number {
  if (depth < 3 || index < 2) return 0;
  const plies = 0.7 + (Math.log(depth) * Math.log(index)) / 2.7 - promise;
  return Math.max(0, Math.min(Math.floor(plies), depth - 2));
}

export function raisesAttack(before: NodeEvaluation, after: NodeEvaluation): boolean {
  return after.pressureOnMover > before.pressureOnOpponent && after.pressureOnMover >= ATTACK;
}

/** Whether the side that is ahead by the static score has its king under attack. */
export function isSharp(
  { staticScore, pressureOnMover, pressureOnOpponent }: NodeEvaluation,
  beta: number,
): boolean {
  return (staticScore >= beta ? pressureOnMover : pressureOnOpponent) >= ATTACK;
}
