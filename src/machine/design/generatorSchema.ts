/** The `generator` section of a design. */
import type { z } from 'zod';
import { oneOf, strictObject } from './validation.ts';
import { variant } from './variant.ts';

export const ARRAYS = ['split', 'shared'] as const;
export type Arrays = (typeof ARRAYS)[number];
/** With those of the architectures that have no such section. */
export type GeneratorName = Arrays | 'sequential' | 'charm';

const ARBITERS = ['tree', 'twoLevel'] as const;

/** What the rest of a design may count on: both sides' attacks, square modules to replace, a priority network,
 * and a first move in a node's third cycle. */
export const ARRAY_TRAITS: Record<
  Arrays,
  Record<'knowsAttacks' | 'hasSquareParts' | 'takesNetwork' | 'isPipelined', boolean>
> = {
  split: { knowsAttacks: true, hasSquareParts: true, takesNetwork: false, isPipelined: true },
  shared: { knowsAttacks: false, hasSquareParts: false, takesNetwork: true, isPipelined: false },
};

export interface GeneratorParameters {
  /** Victim and aggressor arrays that work at once, as in Brutus; or one for both, as in Belle. */
  readonly arrays: Arrays;
  /** A tree of comparators, as in Brutus and if left out; or Belle's priority network. */
  readonly arbiter?: (typeof ARBITERS)[number];
}

export const generatorSchema: z.ZodType<GeneratorParameters> = strictObject({
  arrays: oneOf(ARRAYS).describe(
    'split: an array for each question, which is faster. shared: one for all, which is smaller.',
  ),
  arbiter: variant(ARBITERS).describe(
    'tree, the default: comparators. twoLevel: the best class present, then its first square. Needs a shared array.',
  ),
}).refine(({ arrays, arbiter }) => ARRAY_TRAITS[arrays].takesNetwork || arbiter !== 'twoLevel', {
  path: ['arbiter'],
  error: '"twoLevel" cannot go together with generator.arrays "split". Set it to "tree", or use "shared".',
});
