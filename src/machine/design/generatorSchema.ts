/** The `generator` section of a design. */
import type { z } from 'zod';
import { oneOf, strictObject } from './validation.ts';
import { variant } from './variant.ts';

export const ARRAYS = ['split', 'shared'] as const;
const ARBITERS = ['tree', 'twoLevel'] as const;

export interface GeneratorParameters {
  /** Victim and aggressor arrays that work at once, as in Brutus; or one for both, as in Belle. */
  readonly arrays: (typeof ARRAYS)[number];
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
}).refine(({ arrays, arbiter }) => arrays === 'shared' || arbiter !== 'twoLevel', {
  path: ['arbiter'],
  error: '"twoLevel" cannot go together with generator.arrays "split". Set it to "tree", or use "shared".',
});
