import { any, type Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { UInt } from '../numbers.ts';
import { choose, mux, pack } from '../operators.ts';
import { shapeOf } from '../shape.ts';
import type { Grant } from './arbiter.ts';

interface Finalist {
  readonly found: Bool;
  readonly index: UInt;
}

/**
 * Picks the winner that `arbiter` would, in two levels and with no comparator. The first has a line for each of
 * the `classes`, the priorities above zero that can occur, and finds the best that is present. The second finds
 * the lowest index in that class. There must be a power of two of priorities.
 */
export function priorityNetwork(
  m: ModuleBuilder,
  name: string,
  priorities: readonly UInt[],
  classes: readonly number[],
): Omit<Grant<never>, 'payload'> {
  const lines = classes
    .toSorted((a, b) => b - a)
    .map(
      (rank) =>
        [m.wire(`${name}_class_${rank}`, any(priorities.map((each) => each.eq(rank)))), rank] as const,
    );
  const best = m.wire(`${name}_best`, choose(shapeOf(priorities[0]), lines, 0));

  const firstOf = (level: number, pair: number): Finalist => {
    if (level === 0) return { found: priorities[pair].eq(best), index: UInt(0).zero };
    const [lower, upper] = [0, 1].map((side) => firstOf(level - 1, 2 * pair + side));
    const label = `${name}_${level}_${pair}`;
    const found = m.wire(`${label}_found`, lower.found.or(upper.found));
    const index = pack([mux(lower.found, lower.index, upper.index), lower.found.not()]).asUInt();
    return { found, index: m.wire(`${label}_index`, index) };
  };
  return { found: best.any(), priority: best, index: firstOf(Math.log2(priorities.length), 0).index };
}
