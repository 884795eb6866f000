/** A design's weights as one vector. Weight `n` is a slot with two values: `2n` for the middlegame and `2n + 1`. */
import { nearestName } from '../../../machine/design/validation.ts';
import {
  DEFAULT_WEIGHT_LIMIT,
  weight,
  type Weight,
  type WeightedTerm,
} from '../../../machine/evaluation/term.ts';
import { HALVES } from '../../../machine/evaluation/termFeatures.ts';
import { InputError } from '../../../platform/errors.ts';
import { quote } from '../../../platform/wording/printable.ts';

/** The fit factors a square matrix with two rows a slot. */
export const MAX_SLOTS = 2048;

export interface Slot {
  /** `pieceSquare.king` */
  readonly path: string;
  /** Its place in its list, and that list's length. A lone weight is a list of one. */
  readonly index: number;
  readonly length: number;
  readonly limit: number;
  readonly start: Weight;
}

/** Each names weights as `TERM`, `TERM.WEIGHT` or `TERM.WEIGHT.HALF`. */
export interface Restrictions {
  readonly keep: readonly string[];
  /** The last that names a weight holds. An empty path names them all. */
  readonly steps: readonly { readonly path: string; readonly step: number }[];
}

/** By value. One that is kept has equal bounds. */
export interface Bounds {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly step: Float64Array;
}

/** Fitted with the rest and then dropped, so that no weight is bent to explain the worth of having the move. */
const TEMPO: Slot = { path: 'tempo', index: 0, length: 1, limit: DEFAULT_WEIGHT_LIMIT, start: weight(0, 0) };

export class Unknowns {
  readonly slots: Slot[] = [];
  readonly tempo: number;

  constructor(
    private readonly terms: readonly WeightedTerm[],
    private readonly restrictions: Restrictions,
  ) {
    for (const { name, term, weights } of terms) {
      const limit = term.weightLimit ?? DEFAULT_WEIGHT_LIMIT;
      for (const [key, value] of this.isKept(name) ? [] : Object.entries(weights)) {
        const list = [value].flat();
        list.forEach((start, index) =>
          this.slots.push({ path: `${name}.${key}`, index, length: list.length, limit, start }),
        );
      }
    }
    this.tempo = this.slots.push(TEMPO) - 1;
    this.check();
  }

  isKept(path: string): boolean {
    return this.restrictions.keep.some((kept) => covers(kept, path));
  }

  start(): Float64Array {
    return Float64Array.from(this.slots.flatMap(({ start }) => HALVES.map((half) => start[half])));
  }

  /** A weight that no example shows only moves to its nearest step. */
  bounds(isSeen: readonly boolean[]): Bounds {
    const all = this.slots.flatMap((slot, number) =>
      HALVES.map((half) => {
        const [path, start] = [`${slot.path}.${half}`, slot.start[half]];
        if (this.isKept(path)) return { lower: start, upper: start, step: 1 };
        const step = this.restrictions.steps.findLast((rule) => covers(rule.path, path))?.step ?? 1;
        const reach = step * Math.floor(slot.limit / step);
        const nearest = clamp(step * Math.round(start / step), -reach, reach);
        return isSeen[number]
          ? { lower: -reach, upper: reach, step }
          : { lower: nearest, upper: nearest, step };
      }),
    );
    const column = (key: keyof Bounds): Float64Array => Float64Array.from(all, (row) => row[key]);
    return { lower: column('lower'), upper: column('upper'), step: column('step') };
  }

  /** The terms, with the weight of each slot made by `weightOf`. A term that is kept whole has no slots. */
  termsWith(weightOf: (slot: number) => Weight): WeightedTerm[] {
    let next = 0;
    const fill = ([key, value]: [string, Weight | readonly Weight[]]): [string, Weight | Weight[]] => [
      key,
      'length' in value ? value.map(() => weightOf(next++)) : weightOf(next++),
    ];
    return this.terms.map((term) =>
      this.isKept(term.name)
        ? term
        : { ...term, weights: Object.fromEntries(Object.entries(term.weights).map(fill)) },
    );
  }

  private check(): void {
    const { keep, steps } = this.restrictions;
    const paths = this.terms.flatMap(({ name, weights }) => [
      name,
      ...Object.keys(weights).flatMap((key) =>
        ['', '.middlegame', '.endgame'].map((half) => `${name}.${key}${half}`),
      ),
    ]);
    const stray = [...keep, ...steps.map(({ path }) => path)].find((path) => path && !paths.includes(path));
    if (stray !== undefined)
      throw new InputError(
        `The design has no weight ${quote(stray)}. The nearest is "${nearestName(stray, paths)}".`,
      );
    const own = this.slots.slice(0, this.tempo);
    if (own.every(({ path }) => HALVES.every((half) => this.isKept(`${path}.${half}`))))
      throw new InputError('--keep leaves no weight to fit.');
    if (this.slots.length > MAX_SLOTS) {
      throw new InputError(
        `The design has ${own.length} weights, but at most ${MAX_SLOTS - 1} are fitted at once. Hold a term with --keep.`,
      );
    }
  }
}

function covers(pattern: string, path: string): boolean {
  return pattern === '' || `${path}.`.startsWith(`${pattern}.`);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
