/** The `generator` section of a design. */
import type { z } from 'zod';
import { oneOf, strictObject } from './validation.ts';

export const ARRAYS = ['split', 'shared'] as const;

export interface GeneratorParameters {
  /** Victim and aggressor arrays that work at once, as in Brutus; or one for both, as in Belle. */
  readonly arrays: (typeof ARRAYS)[number];
}

export const generatorSchema: z.ZodType<GeneratorParameters> = strictObject({
  arrays: oneOf(ARRAYS).describe(
    'split: an array for each question, which is faster. shared: one for all, which is smaller.',
  ),
});
