/**
 * The resolved parameters of a design, as `design.json` holds them. A saved design keeps its meaning and
 * its hash for good, so an option that is added to version 1 must default to `false`, meaning "as without it".
 */
import { z } from 'zod';
import type { Sizes } from '../parts/job.ts';
import type { EvaluationTerm } from '../parts/term.ts';
import { evaluatorSchema, termsSchema, type EvaluatorParameters } from './evaluatorSchema.ts';
import { generatorSchema, type GeneratorParameters } from './generatorSchema.ts';
import { microcodeSchema, type MicrocodeParameters } from './microcodeSchema.ts';
import { searchSchema, type SearchParameters } from './searchSchema.ts';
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

/** Every section. An architecture that lacks an option has the value here that comes nearest to what it does. */
export interface DesignParameters<Kind extends Architecture = Architecture> extends CommonParameters<Kind> {
  /** The searchers behind the one link. Left out, it is 1. */
  readonly cores?: number;
  readonly search: SearchParameters;
  readonly generator: GeneratorParameters;
  readonly evaluator: EvaluatorParameters;
}

export type BrutusParameters = DesignParameters<'brutus'>;

export interface Belle1976Parameters extends CommonParameters<'belle-1976'> {
  readonly search: Sizes;
  /** The host's, since the machine has none. */
  readonly evaluator: Pick<EvaluatorParameters, 'terms'>;
}

export interface CheopsParameters extends CommonParameters<'cheops'> {
  readonly search: Sizes;
  readonly microcode: MicrocodeParameters;
}

/** A union on `architecture`, each with the options that it has. */
export type SavedParameters = BrutusParameters | Belle1976Parameters | CheopsParameters;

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

const lackedBy = (architecture: Architecture): string =>
  `The ${architecture} architecture has no such option.`;

function machine<Parameters>(architecture: Architecture, sections: z.ZodRawShape): z.ZodType<Parameters> {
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

function sizesSchema(architecture: Architecture): z.ZodType<Sizes> {
  const sizes = {
    stackPlies: wholeNumber(8, 64).describe('The depth of the stacks.'),
    counterBits: wholeNumber(24, 64).describe('The width of the counters of nodes, moves and cycles.'),
  };
  return strictObject(sizes, lackedBy(architecture));
}

type Schemas = {
  readonly [Kind in Architecture]: (
    terms: readonly EvaluationTerm[],
  ) => z.ZodType<Extract<SavedParameters, { architecture: Kind }>>;
};

/** For each architecture, the schema of a design that may use the given terms. */
export const PARAMETER_SCHEMAS: Schemas = {
  brutus: (terms) =>
    machine('brutus', {
      cores: wholeNumber(1, MAX_CORES)
        .optional()
        .describe('The searchers behind the one link, each with a job of its own. Left out, it is 1.'),
      search: searchSchema,
      generator: generatorSchema,
      evaluator: evaluatorSchema(terms),
    }),
  'belle-1976': (terms) =>
    machine('belle-1976', {
      search: sizesSchema('belle-1976'),
      evaluator: strictObject({ terms: termsSchema(terms) }, lackedBy('belle-1976')),
    }),
  cheops: () => machine('cheops', { search: sizesSchema('cheops'), microcode: microcodeSchema }),
};
