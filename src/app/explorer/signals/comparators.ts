import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { contestIn } from '../../../machine/hardware/generator/probes.ts';
import type { Choice } from './generatorMap.ts';
import type { Signals } from './signals.ts';

/** What a leaf or a comparator passes up. Priority 0 is "not asking". */
export interface Contender {
  readonly square: number;
  readonly priority: number;
}

const LEVELS = 6;

export function readPriorities(signals: Signals, { arbiter }: Choice): number[] {
  return SQUARE_NAMES.map((name) => signals.number(arbiter.priority[name]));
}

/** An arbiter by level: 64 leaves, then 32 comparators, and so on up to one. */
export function readComparators(signals: Signals, choice: Choice): Contender[][] {
  const leaves = readPriorities(signals, choice).map((priority, square) => ({ square, priority }));
  const levels = Array.from({ length: LEVELS }, (_, below) => {
    const level = below + 1;
    return Array.from({ length: 64 >> level }, (_, pair) => {
      const comparator = contestIn(choice.arbiter, 'tree', level, pair);
      const square = (pair << level) + signals.number(comparator.index);
      return { square, priority: signals.number(comparator.priority) };
    });
  });
  return [leaves, ...levels];
}
