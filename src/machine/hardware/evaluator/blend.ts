/** From the two sums to the score: steps 3 to 5 of docs/evaluation.md. */
import {
  adderTree,
  bitsFor,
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
 * What makes the division round. Black's score is (16 - blend) >> 5, the complement of (blend - 17) >> 5.
 * It is padded to bring the whole tree's offset to a power of two, which then takes no adder to remove.
 */
function roundingOf(isBlack: Bool, otherOffsets: number): Bounded {
  const [forWhite, forBlack] = [FULL_PHASE / 2, -FULL_PHASE / 2 - 1];
  const offset = -(2 ** bitsFor(-otherOffsets - forBlack)) - otherOffsets;
  const most = forWhite - offset;
  return Bounded.unsigned(mux(isBlack, forBlack - offset, UInt(bitsFor(most)).of(most)), most, offset);
}

/**
 * White's blend, with what rounding needs added. Each bit of the phase chooses which sum gets that bit's share
 * of the weight, so there is no multiplier. The two sums must have the same range.
 */
export function blend(
  m: ModuleBuilder,
  sums: Record<Half, Bounded>,
  phase: UInt,
  isBlack: Bool,
  isRegistered: boolean,
): SInt {
  const { middlegame, endgame } = sums;
  const isFull = phase.bit(PHASE_BITS);
  const share = (isMiddlegame: Bool): Bounded =>
    middlegame.carriedBy(mux(isMiddlegame, middlegame.excess, endgame.excess));
  const shares = Array.from({ length: PHASE_BITS }, (_, bit) =>
    share(phase.bit(bit).or(isFull)).times(2 ** bit),
  );
  const rounding = roundingOf(isBlack, middlegame.offset * FULL_PHASE);
  // The register stands before the last of the three levels of adders.
  const sum = adderTree(m, 'blend', [rounding, share(isFull), ...shares], {
    registerAfter: isRegistered ? [2] : [],
  });
  return m.wire('blended', sum.toSigned(sum.signedWidth));
}

/** `reach` is the furthest from zero that either sum can be. */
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
