/** What the two sums tell of the score, a cycle before their blend is out. */
import {
  adderTree,
  recordOf,
  type Bool,
  type Bounded,
  type ModuleBuilder,
  mux,
  SInt,
  type UInt,
} from '../../../compiler/hdl/index.ts';
import { FULL_PHASE } from '../../evaluation/phase.ts';
import { HALVES, type Half } from '../../evaluation/termFeatures.ts';
import type { Bar } from '../../signals/frame.ts';

/** A sum in two parts: of the terms that are ready as the cycle begins, and of those that are weighed in it. */
type Parts = Readonly<Record<'early' | 'late', Bounded>>;

export function partsOf(
  m: ModuleBuilder,
  operands: Readonly<Record<Half, readonly Bounded[]>>,
  isLate: readonly boolean[],
): Record<Half, Parts> {
  return recordOf(HALVES, (half) =>
    recordOf(['early', 'late'], (part) =>
      adderTree(
        m,
        `${half}_${part}`,
        operands[half].filter((_, term) => isLate[term] === (part === 'late')),
      ),
    ),
  );
}

/**
 * A blend lies between the sum that weighs more and the mean of the two, so it reaches the bar if both of those do.
 * Half a point less will do for the mean, since the blend is rounded. The bar must have been there for a cycle.
 */
export function clearsBar(
  m: ModuleBuilder,
  { middlegame, endgame }: Readonly<Record<Half, Parts>>,
  { bar, phase, isBlack, tempo }: { bar: Bar; phase: UInt; isBlack: Bool; tempo: number },
): Bool {
  const offset = middlegame.early.offset + middlegame.late.offset;
  const Wide = SInt(Math.max(bar.width, middlegame.early.excess.width + 1) + 2);
  const wide = ({ excess }: Bounded): SInt => excess.extend(Wide.width).asSInt();
  // The sums are White's. Hers must be above this mark, and Black's must not. The complement of the bar is -bar - 1.
  const shift = mux(isBlack, Wide.of(tempo + 1 - offset), -tempo - 1 - offset);
  const mark = m.delay('mark', mux(isBlack, bar.not(), bar).extend(Wide.width).add(shift));
  const { middlegameLacks, endgameLacks, bothLate } = m.name({
    middlegameLacks: mark.sub(wide(middlegame.early)),
    endgameLacks: mark.sub(wide(endgame.early)),
    bothLate: wide(middlegame.late.plus(endgame.late)),
  });
  const { heavierIsAbove, meanIsAbove } = m.name({
    heavierIsAbove: mux(
      phase.ge(FULL_PHASE / 2),
      wide(middlegame.late).gt(middlegameLacks),
      wide(endgame.late).gt(endgameLacks),
    ),
    meanIsAbove: bothLate.gt(middlegameLacks.add(endgameLacks)),
  });
  return mux(isBlack, heavierIsAbove.or(meanIsAbove).not(), heavierIsAbove.and(meanIsAbove));
}
