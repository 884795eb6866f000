/**
 * What holds the weights where examples are few: springs on their changes. A change is drawn towards none, towards
 * that of its neighbours in a list or on the board, and towards that of the square across the board's middle.
 */
import { fileOf, SQUARES } from '../../../machine/chess/squares.ts';
import type { Derivatives } from './loss.ts';
import type { Slot } from './unknowns.ts';

/** The differences that each kind of spring expects, as shares of the term's limit. */
const SPREAD = { start: 1, list: 1 / 4, board: 1 / 3, mirror: 1 / 3 };

/** Between the changes of two values, or on that of `value` alone. */
interface Spring {
  readonly value: number;
  readonly other: number | null;
  readonly stiffness: number;
}

/** Each pair is named from its lower end: how many slots on the other is, and the spread. */
function tiesOf({ index, length }: Slot): (readonly [number, number])[] {
  if (length !== SQUARES.length) return index + 1 < length ? [[1, SPREAD.list]] : [];
  const file = fileOf(index);
  return [
    ...(file < 7 ? [[1, SPREAD.board] as const] : []),
    ...(index + 8 < length ? [[8, SPREAD.board] as const] : []),
    ...(file < 4 ? [[7 - 2 * file, SPREAD.mirror] as const] : []),
  ];
}

export class Prior {
  private readonly springs: Spring[] = [];

  constructor(
    slots: readonly Slot[],
    isSeen: readonly boolean[],
    private readonly start: Float64Array,
    strength: number,
  ) {
    for (const [number, slot] of slots.entries()) {
      if (!isSeen[number]) continue;
      const stiffness = (spread: number): number => strength / (spread * slot.limit) ** 2;
      const ties = tiesOf(slot).filter(([ahead]) => isSeen[number + ahead]);
      for (const value of [2 * number, 2 * number + 1]) {
        this.springs.push({ value, other: null, stiffness: stiffness(SPREAD.start) });
        for (const [ahead, spread] of ties)
          this.springs.push({ value, other: value + 2 * ahead, stiffness: stiffness(spread) });
      }
    }
  }

  penalty(values: Float64Array): number {
    return this.springs.reduce(
      (sum, spring) => sum + (spring.stiffness * this.stretch(spring, values) ** 2) / 2,
      0,
    );
  }

  addTo({ gradient, curvature }: Derivatives, values: Float64Array): void {
    for (const spring of this.springs) {
      const { value, other, stiffness } = spring;
      const force = stiffness * this.stretch(spring, values);
      gradient[value] += force;
      curvature.add(value, value, stiffness);
      if (other === null) continue;
      gradient[other] -= force;
      curvature.add(other, other, stiffness);
      curvature.add(value, other, -stiffness);
    }
  }

  private stretch({ value, other }: Spring, values: Float64Array): number {
    return values[value] - this.start[value] - (other === null ? 0 : values[other] - this.start[other]);
  }
}
