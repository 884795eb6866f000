/**
 * The resolved parameters of a design, as `design.json` holds them. A saved design keeps its meaning and
 * its hash for good, so an option that is added to version 1 must default to `false`, meaning "as without it".
 */
import { z } from 'zod';
import { DEFAULT_WEIGHT_LIMIT, type EvaluationTerm, type Weights } from '../parts/term.ts';
import { searchSchema, type SearchParameters } from './searchSchema.ts';
import { flag, strictObject, oneOf, wholeNumber, listOf } from './validation.ts';

export const DESIGN_VERSION = 1;
export const ARCHITECTURES = ['brutus'] as const;
export const ARRAYS = ['split', 'shared'] as const;
export const MAX_CORES = 16;

export interface BrutusParameters {
  readonly version: typeof DESIGN_VERSION;
  readonly architecture: 'brutus';
  readonly name: string;
  /** The searchers behind the one link. Left out, it is 1. */
  readonly cores?: number;
  readonly search: SearchParameters;
  readonly generator: {
    /** Victim and aggressor arrays that work at once, as in Brutus; or one for both, as in Belle. */
    readonly arrays: (typeof ARRAYS)[number];
  };
  readonly evaluator: {
    /** The clock edges between a position and its score. */
    readonly pipeline: number;
    /** Keep piece-square sums up to date move by move: far less logic, and one more cycle. */
    readonly incremental: boolean;
    readonly terms: Readonly<Record<string, Weights | false>>;
  };
  readonly link: { readonly bufferBytes: number };
  /** Only in a design with terms or modules of its own: their names. */
  readonly ownParts?: readonly string[];
}

/** A union on `architecture`. */
export type DesignParameters = BrutusParameters;

/** A name is also a folder's, so it cannot be a path. */
const nameSchema = z.string({ error: 'must be text' }).regex(/^(?!\.\.?$)[^\p{Cc}\p{Zl}\p{Zp}/\\]{1,64}$/u, {
  error: 'must be 1 to 64 characters on one line that can name a folder, with no slash',
});

/** The keys and list lengths of a term's default weights, each a pair of integers within its limit. */
export function weightsSchema(term: EvaluationTerm): z.ZodType<Weights> {
  const limit = term.weightLimit ?? DEFAULT_WEIGHT_LIMIT;
  const pair = strictObject({ middlegame: wholeNumber(-limit, limit), endgame: wholeNumber(-limit, limit) });
  const shape = Object.entries(term.weights).map(
    ([key, value]) => [key, Array.isArray(value) ? listOf(pair, value.length) : pair] as const,
  );
  return strictObject(Object.fromEntries(shape));
}

function termsSchema(terms: readonly EvaluationTerm[]): z.ZodType<Record<string, Weights | false>> {
  const shape = terms.map((term) => {
    const choice = z.union([z.literal(false), weightsSchema(term)], {
      error: 'must be true, false or an object of weights',
    });
    return [term.name, choice.default(false).describe(term.doc)] as const;
  });
  return strictObject(Object.fromEntries(shape), 'A term of your own must be listed in parts.terms.').refine(
    (chosen) => Object.values(chosen).some((weights) => weights !== false),
    { error: 'every term is off, but the evaluator needs at least one' },
  );
}

export const ownPartsSchema = z
  .array(z.string({ error: 'must be text' }), { error: 'must be a list of names' })
  .optional()
  .describe(
    'Written by emit: the terms and modules that this design was built with, and that only its TypeScript file holds.',
  );

/** The schema of a design that may use the given terms. */
export function parametersSchema(terms: readonly EvaluationTerm[]): z.ZodType<DesignParameters> {
  const brutus = strictObject({
    version: z.literal(DESIGN_VERSION).describe('The version of this file format.'),
    architecture: z
      .literal('brutus')
      .describe('The kind of machine. With this and no preset, every option must be given.'),
    name: nameSchema.describe('Names the design in reports, and its folder under rtl-out.'),
    cores: wholeNumber(1, MAX_CORES)
      .optional()
      .describe('The searchers behind the one link, each with a job of its own. Left out, it is 1.'),
    search: searchSchema,
    generator: strictObject({
      arrays: oneOf(ARRAYS).describe(
        'split: an array for each question, which is faster. shared: one for all, which is smaller.',
      ),
    }),
    evaluator: strictObject({
      pipeline: wholeNumber(0, 3).describe('The clock edges between a position and its score.'),
      incremental: flag.describe(
        'Update piece-square sums move by move: far less logic, and one more cycle.',
      ),
      terms: termsSchema(terms).describe(
        'For each term: false, true for its default weights, or the weights to change.',
      ),
    }),
    link: strictObject({
      bufferBytes: oneOf([512, 1024, 2048, 4096, 8192, 16384]).describe(
        'The size of the buffer for requests.',
      ),
    }),
    ownParts: ownPartsSchema,
  });
  return z.discriminatedUnion('architecture', [brutus]);
}
