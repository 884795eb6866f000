/** The signals of Belle's priority network, which some designs have in place of a comparator tree. */
import { RANKS } from '../../../machine/chess/squares.ts';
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
export function readNetwork(signals: Signals, { path }: Choice): Network | null {
  const at = (name: string): string => `${path}.network_${name}`;
  if (!signals.has(at('best'))) return null;
  const best = signals.number(at('best'));
  const count = 2 ** signals.simulator.signal(at('best')).width;
  return {
    lines: Array.from({ length: count }, (_, index) => count - 1 - index)
      .filter((priority) => signals.has(at(`class_${priority}`)))
      .map((priority) => ({ priority, isHigh: signals.flag(at(`class_${priority}`)) })),
    best,
    finalists: RANKS.map((_, rank) =>
      best > 0 && signals.flag(at(`3_${rank}_found`))
        ? 8 * rank + signals.number(at(`3_${rank}_index`))
        : null,
    ),
  };
}
