/** From the two sums to the score: steps 3 to 5 of docs/evaluation.md. */
import {
  adderTree,
  Bounded,
  choose,
  mux,
  SInt,
  UInt,
  type Bool,
  type ModuleBuilder,
} from '../../../compiler/hdl/index.ts';
import { FULL_PHASE, PHASE_BITS, PHASE_OF } from '../../parts/phase.ts';
import { COUNTED_KINDS, Score, type Census } from '../../parts/signals.ts';
import type { Half } from '../../parts/termFeatures.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';

export const Phase = UInt(PHASE_BITS + 1);

export function phaseOf(m: ModuleBuilder, census: Census): UInt {
  const shares = COUNTED_KINDS.map((kind) =>
    Bounded.unsigned(census.white[kind]).plus(Bounded.unsigned(census.black[kind])).times(PHASE_OF[kind]),
  );
  const { excess } = adderTree(m, 'phase', shares);
  return mux(excess.shr(PHASE_BITS).any(), Phase.of(FULL_PHASE), excess.resize(Phase.width));
}

/**
 * White's blend, with the tempo and what rounding needs added. Each bit of the phase chooses which sum gets that bit's share
 * of the weight, so there is no multiplier. The two sums must have the same range.
 */
export function blend(
  m: ModuleBuilder,
  sums: Record<Half, Bounded>,
  phase: UInt,
  isBlack: Bool,
  tempo: number,
): SInt {
  const { middlegame, endgame } = sums;
  const isFull = phase.bit(PHASE_BITS);
  const share = (isMiddlegame: Bool): Bounded =>
    middlegame.carriedBy(mux(isMiddlegame, middlegame.excess, endgame.excess));
  const shares = Array.from({ length: PHASE_BITS }, (_, bit) =>
    share(phase.bit(bit).or(isFull)).times(2 ** bit),
  );
  // Black's score is (bonus - blend) >> 5, which is the complement of (blend - bonus - 1) >> 5.
  const bonus = FULL_PHASE * tempo + FULL_PHASE / 2;
  const rounding = Bounded.flag(isBlack, -bonus - 1, bonus);
  const sum = adderTree(m, 'blend', [rounding, share(isFull), ...shares]);
  return sum.toSigned(sum.signedWidth);
}

/** `reach` is the furthest from zero that the score can be. */
export function scoreOf(blended: SInt, isBlack: Bool, reach: number): Score {
  const quotient = blended.shr(PHASE_BITS);
  const score = mux(isBlack, quotient.not(), quotient);
  if (reach <= MAX_STATIC_SCORE) return score.resize(16);
  return choose(
    Score,
    [
      [score.gt(MAX_STATIC_SCORE), MAX_STATIC_SCORE],
      [score.lt(-MAX_STATIC_SCORE), -MAX_STATIC_SCORE],
    ],
    score.resize(16),
  );
}
