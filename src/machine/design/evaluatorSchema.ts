/** The `evaluator` section of a design. */
import { z } from 'zod';
import { DEFAULT_WEIGHT_LIMIT, type EvaluationTerm, type Weights } from '../parts/term.ts';
import { flag, listOf, strictObject, wholeNumber } from './validation.ts';

export interface EvaluatorParameters {
  /** The clock edges between a position and its score. */
  readonly pipeline: number;
  /** Keep piece-square sums up to date move by move: far less logic, and one more cycle. */
  readonly incremental: boolean;
  /** The centipawns that having the move is worth. None is left out. */
  readonly tempo?: number;
  readonly terms: Readonly<Record<string, Weights | false>>;
}

/** The keys and list lengths of a term's default weights, each a pair of integers within its limit. */
export function weightsSchema(term: EvaluationTerm): z.ZodType<Weights> {
  const limit = term.weightLimit ?? DEFAULT_WEIGHT_LIMIT;
  const pair = strictObject({ middlegame: wholeNumber(-limit, limit), endgame: wholeNumber(-limit, limit) });
  const shape = Object.entries(term.weights).map(
    ([key, value]) => [key, Array.isArray(value) ? listOf(pair, value.length) : pair] as const,
  );
  return strictObject(Object.fromEntries(shape));
}

export function termsSchema(terms: readonly EvaluationTerm[]): z.ZodType<Record<string, Weights | false>> {
  const shape = terms.map((term) => {
    const choice = z.union([z.literal(false), weightsSchema(term)], {
      error: 'must be true, false or an object of weights',
    });
    return [term.name, choice.default(false).describe(term.doc)] as const;
  });
  return strictObject(Object.fromEntries(shape), 'A term of your own must be listed in parts.terms.')
    .refine((chosen) => Object.values(chosen).some((weights) => weights !== false), {
      error: 'every term is off, but the evaluator needs at least one',
    })
    .describe('For each term: false, true for its default weights, or the weights to change.');
}

export function evaluatorSchema(terms: readonly EvaluationTerm[]): z.ZodType<EvaluatorParameters> {
  return strictObject({
    pipeline: wholeNumber(0, 3).describe('The clock edges between a position and its score.'),
    incremental: flag.describe('Update piece-square sums move by move: far less logic, and one more cycle.'),
    tempo: wholeNumber(0, 100)
      .optional()
      .overwrite((given) => given || undefined)
      .describe('The centipawns that having the move is worth; by default none.'),
    terms: termsSchema(terms),
  });
}
