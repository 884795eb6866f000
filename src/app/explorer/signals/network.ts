/** The signals of Belle's priority network, which some designs have in place of a comparator tree. */
import { RANKS } from '../../../machine/chess/squares.ts';
import { classLineIn, finalistIn } from '../../../machine/hardware/generator/probes.ts';
import type { Choice } from './generatorMap.ts';
import type { Signals } from './signals.ts';

export interface Network {
  /** The first level: a line for each priority, the best first. */
  readonly lines: readonly { readonly priority: number; readonly isHigh: boolean }[];
  /** The priority that it passes to the second; 0 if no square asks. */
  readonly best: number;
  /** Halfway through the second level: the first square of that priority on each rank. */
  readonly finalists: readonly (number | null)[];
}

/** Null for a comparator tree. */
export function readNetwork(signals: Signals, { arbiter }: Choice): Network | null {
  if (!signals.has(arbiter.network_best)) return null;
  const best = signals.number(arbiter.network_best);
  const count = 2 ** signals.simulator.signal(arbiter.network_best.path).width;
  return {
    lines: Array.from({ length: count }, (_, index) => count - 1 - index)
      .filter((priority) => signals.has(classLineIn(arbiter, priority)))
      .map((priority) => ({ priority, isHigh: signals.flag(classLineIn(arbiter, priority)) })),
    best,
    finalists: RANKS.map((_, rank) => {
      const { found, index } = finalistIn(arbiter, 3, rank);
      return best > 0 && signals.flag(found) ? 8 * rank + signals.number(index) : null;
    }),
  };
}
