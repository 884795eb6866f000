import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { Choice } from './generatorMap.ts';
import type { Signals } from './signals.ts';

/** What a leaf or a comparator passes up. Priority 0 is "not asking". */
export interface Contender {
  readonly square: number;
  readonly priority: number;
}

const LEVELS = 6;

export function readPriorities(signals: Signals, { path }: Choice): number[] {
  return SQUARE_NAMES.map((name) => signals.number(`${path}.priority_${name}`));
}

/** An arbiter by level: 64 leaves, then 32 comparators, and so on up to one. */
export function readComparators(signals: Signals, choice: Choice): Contender[][] {
  const leaves = readPriorities(signals, choice).map((priority, square) => ({ square, priority }));
  const levels = Array.from({ length: LEVELS }, (_, below) => {
    const level = below + 1;
    return Array.from({ length: 64 >> level }, (_, pair) => {
      const comparator = `${choice.path}.tree_${level}_${pair}`;
      const square = (pair << level) + signals.number(`${comparator}_index`);
      return { square, priority: signals.number(`${comparator}_priority`) };
    });
  });
  return [leaves, ...levels];
}
