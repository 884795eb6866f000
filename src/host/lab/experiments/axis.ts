/** The scale of a plot's values. */

export interface Axis {
  /** Rising; the first and the last are the ends of the axis. */
  readonly ticks: readonly number[];
  /** From 0 at the first tick to 1 at the last. */
  share(value: number): number;
}

const MOST_STEPS = 6;

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** It includes zero, and steps by 1, 2 or 5 times a power of ten. */
export function linearAxis(values: readonly number[]): Axis {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values) || (low === 0 ? 1 : 0);
  const least = (high - low) / MOST_STEPS;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return {
    ticks: range(first, last).map((index) => Number((index * step).toPrecision(12))),
    share: (value) => (value / step - first) / (last - first),
  };
}

/** In whole powers of ten. A value that is not positive sits at the bottom. */
export function logAxis(values: readonly number[]): Axis {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  const first = powers.length > 0 ? Math.ceil(Math.min(...powers)) - 1 : 0;
  const last = Math.max(first + 1, Math.ceil(Math.max(...powers)));
  return {
    ticks: range(first, last).map((power) => 10 ** power),
    share: (value) => (value > 0 ? (Math.log10(value) - first) / (last - first) : 0),
  };
}
