import { SQUARES } from '../../../machine/chess/squares.ts';
import { contestIn, rankIn } from '../../../machine/hardware/generator/probes.ts';
import type { Choice } from './generatorMap.ts';
import type { Signals } from './signals.ts';

/** What a leaf or a comparator passes up. Priority 0 is "not asking". */
export interface Contender {
  readonly square: number;
  readonly priority: number;
}

const LEVELS = 6;

export function readPriorities(signals: Signals, { arbiter }: Choice): number[] {
  return SQUARES.map((square) => signals.number(rankIn(arbiter, square)));
}

/** An arbiter by level: 64 leaves, then 32 comparators, and so on up to one. */
export function readComparators(signals: Signals, choice: Choice): Contender[][] {
  const leaves = readPriorities(signals, choice).map((priority, square) => ({ square, priority }));
  const levels = Array.from({ length: LEVELS }, (_, below) => {
    const level = below + 1;
    return Array.from({ length: 64 >> level }, (_, pair) => {
      const comparator = contestIn(choice.arbiter, level, pair);
      return { square: signals.number(comparator.index), priority: signals.number(comparator.rank) };
    });
  });
  return [leaves, ...levels];
}
