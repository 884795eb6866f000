/** From the two sums to the score: steps 3 to 5 of docs/design/evaluation.md. */
import {
  adderTree,
  bitsFor,
  type Bool,
  Bounded,
  choose,
  type ModuleBuilder,
  mux,
  type SInt,
  UInt,
  Vec,
} from '../../../compiler/hdl/index.ts';
import { carrySave } from '../../../compiler/hdl/parts/carrySave.ts';
import type { EvaluatorParameters } from '../../design/evaluatorSchema.ts';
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

type Multiplier = NonNullable<EvaluatorParameters['blend']>;
type Sums = Record<Half, Bounded>;

/** Each bit of the phase chooses which sum gets that bit's share of the weight, and no carry runs until the end. */
function byShares(m: ModuleBuilder, { middlegame, endgame }: Sums, phase: UInt, rounding: UInt): UInt[] {
  const isFull = phase.bit(PHASE_BITS);
  const share = (name: string, isMiddlegame: Bool): UInt =>
    m.wire(`share_${name}`, mux(isMiddlegame, middlegame.excess, endgame.excess).resize(rounding.width));
  const shares = Array.from({ length: PHASE_BITS }, (_, bit) =>
    share(`of_bit${bit}`, phase.bit(bit).or(isFull)).shl(bit),
  );
  return carrySave(m, 'blend', [rounding, share('left_over', isFull), ...shares]);
}

/** Long multiplication of the sums' difference, a carry chain to each bit of the phase. The bit that a row settles is dropped. */
function byRows(m: ModuleBuilder, { middlegame, endgame }: Sums, phase: UInt, rounding: UInt): UInt[] {
  const signed = (sum: UInt): SInt => sum.resize(middlegame.excess.width + 2).asSInt();
  const { lead } = m.name({ lead: signed(middlegame.excess).sub(signed(endgame.excess)) });
  let product = rounding.asSInt();
  for (let bit = 0; bit < PHASE_BITS; bit++) {
    const row = m.wire(
      `blend_row_${bit}`,
      mux(phase.bit(bit), product.add(lead.resize(product.width)), product),
    );
    product = row.slice(1, row.width - 1).asSInt();
  }
  const base = mux(phase.bit(PHASE_BITS), middlegame.excess, endgame.excess);
  return [base, product.asUInt()].map((part) => part.resize(rounding.width).shl(PHASE_BITS));
}

const MULTIPLIERS: Readonly<Record<Multiplier, typeof byShares>> = { carrySave: byShares, ripple: byRows };

/**
 * White's blend, with the tempo and what rounding needs added. The two sums must have the same offset and width, and
 * `reach` is the furthest from zero that the score can be.
 */
export function blend(
  m: ModuleBuilder,
  sums: Sums,
  phase: UInt,
  isBlack: Bool,
  { tempo, reach, form = 'carrySave' }: { tempo: number; reach: number; form?: Multiplier },
): Halves {
  const Total = UInt(PHASE_BITS + bitsFor(reach + 1) + 1);
  // Black's score is (bonus - blend) >> 5, which is the complement of (blend - bonus - 1) >> 5.
  const bonus = FULL_PHASE * tempo + FULL_PHASE / 2;
  const plusOffset = (number: number): UInt =>
    Total.of(BigInt.asUintN(Total.width, BigInt(FULL_PHASE * sums.middlegame.offset + number)));
  const rounding = m.wire('rounding', mux(isBlack, plusOffset(-bonus - 1), plusOffset(bonus)));
  return Vec(2, Total).of(MULTIPLIERS[form](m, sums, phase, rounding));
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
