/**
 * The sequential probability ratio test, in its generalised form on game pairs: it compares the likeliest spreads
 * of the five outcomes of a pair that have the mean score of each hypothesis.
 */
import { pointsByPair, type Scored, sum } from './statistics.ts';

export interface Sprt {
  /** The differences in logistic Elo under H0 and H1. */
  readonly elo0: number;
  readonly elo1: number;
  /** The chances of accepting H1 when H0 holds, and H0 when H1 does. */
  readonly alpha: number;
  readonly beta: number;
}

export interface SprtState extends Sprt {
  /** The logarithm of the likelihood ratio, and the bounds at which it decides. */
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  readonly accepted: 'H0' | 'H1' | null;
  /** How many the figures rest on. */
  readonly pairs: number;
}

const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];
/** An outcome not yet seen is still possible. */
const UNSEEN_COUNT = 1e-3;
const BISECTIONS = 50;

/** Less a constant. The likeliest chances are `share / (1 + slope * gap)`, at the slope that gives the mean. */
function logLikelihood(counts: readonly number[], elo: number): number {
  const mean = 1 / (1 + 10 ** (-elo / 400));
  const gaps = PAIR_SCORES.map((score) => score - mean);
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  for (let step = 0; step < BISECTIONS; step++) {
    const slope = (low + high) / 2;
    if (sum(gaps.map((gap, index) => (counts[index] * gap) / (1 + slope * gap))) > 0) low = slope;
    else high = slope;
  }
  return -sum(gaps.map((gap, index) => counts[index] * Math.log(1 + ((low + high) / 2) * gap)));
}

/** Takes the pairs in their order, not as they finish, so that neither concurrency nor a resume changes the verdict. */
export class SequentialTest {
  state: SprtState;
  private readonly counts = PAIR_SCORES.map(() => UNSEEN_COUNT);

  constructor(sprt: Sprt) {
    const { alpha, beta } = sprt;
    const bounds = { lower: Math.log(beta / (1 - alpha)), upper: Math.log((1 - beta) / alpha) };
    this.state = { ...sprt, llr: 0, ...bounds, accepted: null, pairs: 0 };
  }

  /** Is given all the games so far. */
  update(games: readonly Scored[]): void {
    const byPair = pointsByPair(games);
    while (this.state.accepted === null) {
      const { elo0, elo1, lower, upper, pairs } = this.state;
      const pair = byPair.get(pairs);
      if (pair?.length !== 2) return;
      this.counts[2 * sum(pair)]++;
      const llr = logLikelihood(this.counts, elo1) - logLikelihood(this.counts, elo0);
      const accepted = llr >= upper ? 'H1' : llr <= lower ? 'H0' : null;
      this.state = { ...this.state, llr, accepted, pairs: pairs + 1 };
    }
  }
}
