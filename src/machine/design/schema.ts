/**
 * The resolved parameters of a design, as `design.json` holds them. A saved design keeps its meaning and
 * its hash for good, so an option that is added to version 1 must default to `false`, meaning "as without it".
 */
import { z } from 'zod';
import type { Sizes } from '../signals/job.ts';
import { type EvaluatorParameters } from './evaluatorSchema.ts';
import { type GeneratorParameters } from './generatorSchema.ts';
import { type MicrocodeParameters } from './microcodeSchema.ts';
import { type SearchParameters } from './searchSchema.ts';
import { strictObject, oneOf, wholeNumber } from './validation.ts';

export const DESIGN_VERSION = 1;
export const ARCHITECTURES = ['brutus', 'belle-1976', 'cheops'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];
export const MAX_CORES = 16;

interface CommonParameters<Kind extends Architecture> {
  readonly version: typeof DESIGN_VERSION;
  readonly architecture: Kind;
  readonly name: string;
  readonly link: { readonly bufferBytes: number };
  /** Only in a design with terms or modules of its own: their names. */
  readonly ownParts?: readonly string[];
}

export interface BrutusParameters extends CommonParameters<'brutus'> {
  /** The searchers behind the one link. Left out, it is 1. */
  readonly cores?: number;
  readonly search: SearchParameters;
  readonly generator: GeneratorParameters;
  readonly evaluator: EvaluatorParameters;
}

export interface Belle1976Parameters extends CommonParameters<'belle-1976'> {
  readonly search: Sizes;
  /** The host's, since the machine has none. */
  readonly evaluator: Pick<EvaluatorParameters, 'terms'>;
}

export interface CheopsParameters extends CommonParameters<'cheops'> {
  readonly search: Sizes;
  readonly microcode: MicrocodeParameters;
}

/** Each architecture has the options that its machine has, and no others. */
export interface ParametersOf {
  brutus: BrutusParameters;
  'belle-1976': Belle1976Parameters;
  cheops: CheopsParameters;
}
export type DesignParameters = ParametersOf[Architecture];

/** A name is also a folder's, so it cannot be a path. */
const nameSchema = z.string({ error: 'must be text' }).regex(/^(?!\.\.?$)[^\p{Cc}\p{Zl}\p{Zp}/\\]{1,64}$/u, {
  error: 'must be 1 to 64 characters on one line that can name a folder, with no slash',
});

const linkSchema = strictObject({
  bufferBytes: oneOf([512, 1024, 2048, 4096, 8192, 16384]).describe('The size of the buffer for requests.'),
});

export const ownPartsSchema = z
  .array(z.string({ error: 'must be text' }), { error: 'must be a list of names' })
  .optional()
  .describe(
    'Written by emit: the terms and modules that this design was built with, and that only its TypeScript file holds.',
  );

export const lackedBy = (architecture: Architecture): string =>
  `The ${architecture} architecture has no such option.`;

export function designSchema<Parameters>(
  architecture: Architecture,
  sections: z.ZodRawShape,
): z.ZodType<Parameters> {
  const shape = {
    version: z.literal(DESIGN_VERSION).describe('The version of this file format.'),
    architecture: z
      .literal(architecture)
      .describe('The kind of machine. With this and no preset, every option must be given.'),
    name: nameSchema.describe('Names the design in reports, and its folder under rtl-out.'),
    ...sections,
    link: linkSchema,
    ownParts: ownPartsSchema,
  };
  const whole: z.ZodType = strictObject(shape, lackedBy(architecture));
  return whole as z.ZodType<Parameters>;
}

export function sizesSchema(architecture: Architecture): z.ZodType<Sizes> {
  const sizes = {
    stackPlies: wholeNumber(8, 64).describe('The depth of the stacks.'),
    counterBits: wholeNumber(24, 64).describe('The width of the counters of nodes, moves and cycles.'),
  };
  return strictObject(sizes, lackedBy(architecture));
}
