/** The logistic loss: how far the result that a static score expects is from the one that its label expects. */
import { countOf, type Features, scoreOf, slotOf } from './features.ts';
import { Matrix } from './matrix.ts';

/** Log odds a centipawn: a lead of 400 is ten to one. */
export const STANDARD_SLOPE = Math.LN10 / 400;

export interface Sample extends Features {
  /** White's expected result, from 0 to 1. */
  readonly target: number;
}

export function expectedResult(score: number, slope: number): number {
  return 1 / (1 + Math.exp(-slope * score));
}

function entropyTerm(share: number): number {
  return share > 0 ? share * Math.log(share) : 0;
}

/** The cross-entropy less the target's own entropy, so that a perfect fit scores 0. */
function divergence(target: number, logOdds: number): number {
  const softPlus = Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds)));
  return softPlus - target * logOdds + entropyTerm(target) + entropyTerm(1 - target);
}

export function totalLoss(samples: readonly Sample[], values: Float64Array, slope: number): number {
  return samples.reduce((sum, sample) => sum + divergence(sample.target, slope * scoreOf(sample, values)), 0);
}

/** The slope at which these weights lose least, within a factor of four of the standard one. */
export function bestSlope(samples: readonly Sample[], values: Float64Array): number {
  const scores = samples.map((sample) => scoreOf(sample, values));
  const isTooSteep = (slope: number): boolean =>
    scores.reduce((sum, score, n) => sum + score * (expectedResult(score, slope) - samples[n].target), 0) > 0;
  let [low, high] = [STANDARD_SLOPE / 4, STANDARD_SLOPE * 4];
  while (high / low > 1.0001) {
    const middle = Math.sqrt(low * high);
    if (isTooSteep(middle)) high = middle;
    else low = middle;
  }
  return low;
}

export interface Derivatives {
  readonly gradient: Float64Array;
  readonly curvature: Matrix;
}

/** Of the total loss. */
export function derivativesOf(samples: readonly Sample[], values: Float64Array, slope: number): Derivatives {
  const size = values.length;
  const [gradient, curvature] = [new Float64Array(size), new Matrix(size)];
  const { cells } = curvature;
  for (const sample of samples) {
    const { entries, phase, target } = sample;
    const expected = expectedResult(scoreOf(sample, values), slope);
    const [error, bend] = [slope * (expected - target), slope * slope * expected * (1 - expected)];
    const [middle, mixed, end] = [phase * phase, phase * (1 - phase), (1 - phase) * (1 - phase)];
    for (let a = 0; a < entries.length; a++) {
      const [row, count] = [2 * slotOf(entries[a]), countOf(entries[a])];
      gradient[row] += error * count * phase;
      gradient[row + 1] += error * count * (1 - phase);
      for (let b = 0; b <= a; b++) {
        const cell = row * size + 2 * slotOf(entries[b]);
        const amount = bend * count * countOf(entries[b]);
        cells[cell] += amount * middle;
        cells[cell + 1] += amount * mixed;
        cells[cell + size] += amount * mixed;
        cells[cell + size + 1] += amount * end;
      }
    }
  }
  return { gradient, curvature };
}
