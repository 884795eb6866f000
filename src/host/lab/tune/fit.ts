/** Newton's method within bounds, and then rounding that lets the other weights make up for each one's error. */
import { setImmediate } from 'node:timers/promises';
import { type Derivatives, derivativesOf, type Sample, totalLoss } from './loss.ts';
import type { Matrix } from './matrix.ts';
import type { Prior } from './prior.ts';
import { type Bounds, clamp } from './unknowns.ts';

export interface Problem {
  readonly samples: readonly Sample[];
  readonly bounds: Bounds;
  readonly prior: Prior;
  /** How many times too large the values are, if something fixes their unit. The slope then gives way. */
  readonly excess?: (values: Float64Array) => number;
}

export interface Fit {
  readonly values: Float64Array;
  readonly slope: number;
}

const MAX_ROUNDS = 40;
const MAX_PASSES = 12;
/** The share of the objective that a round must gain to earn another. */
const TOLERANCE = 1e-4;
const UNIT_TOLERANCE = 0.005;
/** Material and piece-square values can stand in for each other, which would make the curvature singular. */
const DAMPING = 1e-8;
const SHORTEST_STEP = 2 ** -20;

function within({ lower, upper }: Bounds, values: Float64Array): Float64Array {
  return values.map((value, n) => clamp(value, lower[n], upper[n]));
}

function objectiveOf({ samples, prior }: Problem, { values, slope }: Fit): number {
  return totalLoss(samples, values, slope) + prior.penalty(values);
}

function derivativesAt({ samples, prior }: Problem, { values, slope }: Fit): Derivatives {
  const derivatives = derivativesOf(samples, values, slope);
  prior.addTo(derivatives, values);
  const { curvature } = derivatives;
  for (const n of values.keys()) curvature.add(n, n, DAMPING * (1 + curvature.at(n, n)));
  return derivatives;
}

/**
 * Where the quadratic model of the objective is least, within the bounds. Each pass pins the values that the last
 * one took past a bound, frees those that pull away from theirs, and solves for the rest.
 */
function newtonTarget(
  bounds: Bounds,
  values: Float64Array,
  { gradient, curvature }: Derivatives,
): Float64Array {
  const { lower, upper } = bounds;
  const all = [...values.keys()];
  let target = values;
  let lastFree: string | undefined;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const held = within(bounds, target);
    const pullAt = (point: Float64Array, n: number): number =>
      -all.reduce((sum, other) => sum + curvature.at(n, other) * (point[other] - values[other]), gradient[n]);
    const isFree = (n: number): boolean => {
      if (held[n] !== target[n] || lower[n] === upper[n]) return false;
      if (held[n] === lower[n]) return pullAt(target, n) > 0;
      return held[n] < upper[n] || pullAt(target, n) < 0;
    };
    const free = all.filter(isFree);
    if (free.join() === lastFree) break;
    lastFree = free.join();
    const moves = curvature.factor(free).solve(free.map((n) => pullAt(held, n)));
    free.forEach((n, place) => (held[n] += moves[place]));
    target = held;
  }
  return within(bounds, target);
}

/** Newton's step, halved until it gains. `gain` is a share of the objective. */
function improve(problem: Problem, fit: Fit, derivatives: Derivatives): { fit: Fit; gain: number } {
  const target = newtonTarget(problem.bounds, fit.values, derivatives);
  const before = objectiveOf(problem, fit);
  for (let length = 1; length >= SHORTEST_STEP; length /= 2) {
    const next = { ...fit, values: target.map((value, n) => length * value + (1 - length) * fit.values[n]) };
    const after = objectiveOf(problem, next);
    if (after < before) return { fit: next, gain: (before - after) / before };
  }
  return { fit, gain: 0 };
}

/**
 * Babai's nearest plane. The values whose steps matter most are rounded first, and each later one aims at what best
 * offsets the errors so far.
 */
function rounded(bounds: Bounds, exact: Float64Array, curvature: Matrix): Float64Array {
  const { lower, upper, step } = bounds;
  const nearest = (n: number, aim: number): number =>
    clamp(step[n] * Math.round(aim / step[n]), lower[n], upper[n]);
  const stake = (n: number): number => curvature.at(n, n) * step[n] ** 2;
  const inside = [...exact.keys()]
    .filter((n) => exact[n] > lower[n] && exact[n] < upper[n])
    .sort((a, b) => stake(a) - stake(b));
  const factor = curvature.factor(inside);
  const whole = exact.map((value, n) => nearest(n, value));
  for (let place = inside.length - 1; place >= 0; place--) {
    let pull = 0;
    for (let done = place + 1; done < inside.length; done++)
      pull += factor.at(done, place) * (whole[inside[done]] - exact[inside[done]]);
    const n = inside[place];
    whole[n] = nearest(n, exact[n] - pull / factor.at(place, place));
  }
  return whole;
}

export async function fitValues(problem: Problem, start: Fit, onRound?: () => void): Promise<Fit> {
  const { bounds } = problem;
  let fit = { ...start, values: within(bounds, start.values) };
  for (let round = 1; ; round++) {
    const derivatives = derivativesAt(problem, fit);
    const step = improve(problem, fit, derivatives);
    const { values, slope } = step.fit;
    const excess = problem.excess?.(values) ?? 1;
    const isSettled = Math.abs(excess - 1) < UNIT_TOLERANCE;
    if ((isSettled && step.gain < TOLERANCE) || round === MAX_ROUNDS)
      return { values: rounded(bounds, values, derivatives.curvature), slope };
    const scale = isSettled ? 1 : clamp(excess, 1 / 2, 2);
    fit = {
      values: within(
        bounds,
        values.map((value) => value / scale),
      ),
      slope: slope * scale,
    };
    onRound?.();
    // Lets Ctrl-C and the progress line through.
    await setImmediate();
  }
}
