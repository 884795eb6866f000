/** From the two sums to the score: steps 3 to 5 of docs/design/evaluation.md. */
import {
  adderTree,
  bitsFor,
  Bounded,
  choose,
  mux,
  UInt,
  Vec,
  type Bool,
  type ModuleBuilder,
} from '../../../compiler/hdl/index.ts';
import { carrySave } from '../../../compiler/hdl/parts/carrySave.ts';
import { FULL_PHASE, PHASE_BITS, PHASE_OF } from '../../evaluation/phase.ts';
import type { Half } from '../../evaluation/termFeatures.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { COUNTED_KINDS, Score, type Census } from '../../signals/chess.ts';

export const Phase = UInt(PHASE_BITS + 1);

export function phaseOf(m: ModuleBuilder, census: Census): UInt {
  const shares = COUNTED_KINDS.map((kind) =>
    Bounded.unsigned(census.white[kind]).plus(Bounded.unsigned(census.black[kind])).times(PHASE_OF[kind]),
  );
  const { excess } = adderTree(m, 'phase', shares);
  return mux(excess.shr(PHASE_BITS).any(), Phase.of(FULL_PHASE), excess.resize(Phase.width));
}

/** A number that is still two, to be added. Its last carry chain can then lie in the next cycle. */
export type Halves = Vec<UInt>;

/**
 * White's blend, with the tempo and what rounding needs added. Each bit of the phase chooses which sum gets that bit's share
 * of the weight, so there is no multiplier. The two sums must have the same offset and width, and `reach` is the furthest
 * from zero that the score can be.
 */
export function blend(
  m: ModuleBuilder,
  { middlegame, endgame }: Record<Half, Bounded>,
  phase: UInt,
  isBlack: Bool,
  { tempo, reach }: { tempo: number; reach: number },
): Halves {
  const Total = UInt(PHASE_BITS + bitsFor(reach + 1) + 1);
  const isFull = phase.bit(PHASE_BITS);
  const share = (isMiddlegame: Bool): UInt =>
    mux(isMiddlegame, middlegame.excess, endgame.excess).resize(Total.width);
  const shares = Array.from({ length: PHASE_BITS }, (_, bit) => share(phase.bit(bit).or(isFull)).shl(bit));
  // Black's score is (bonus - blend) >> 5, which is the complement of (blend - bonus - 1) >> 5.
  const bonus = FULL_PHASE * tempo + FULL_PHASE / 2;
  const plusOffset = (number: number): UInt =>
    Total.of(BigInt.asUintN(Total.width, BigInt(FULL_PHASE * middlegame.offset + number)));
  const rounding = mux(isBlack, plusOffset(-bonus - 1), plusOffset(bonus));
  return Vec(2, Total).of(carrySave(m, 'blend', [rounding, share(isFull), ...shares]));
}

export function scoreOf(blended: Halves, isBlack: Bool, reach: number): Score {
  const quotient = blended.at(0).add(blended.at(1)).asSInt().shr(PHASE_BITS);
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
