/** What a user writes: a preset to extend, the values that differ from it, and parts of their own. */
import { z } from 'zod';
import type { PriorityRule } from '../parts/priorityRule.ts';
import type { EvaluationTerm } from '../parts/term.ts';
import { STOCK_TERMS } from '../parts/terms/stockTerms.ts';
import { MAX_STATIC_SCORE } from '../protocol/jobs.ts';
import { DesignError } from './designError.ts';
import { PRESETS } from './presets.ts';
import { ARCHITECTURES, DESIGN_VERSION, weightsSchema, type BrutusParameters } from './schema.ts';
import { isRecord, oneOf, parse, strictObject, wholeNumber } from './validation.ts';

export interface DesignParts {
  /** Each is on, with its default weights, unless `evaluator.terms` says otherwise. */
  readonly terms?: readonly EvaluationTerm[];
  readonly priority?: PriorityRule;
}

export interface DesignDescription {
  readonly version?: typeof DESIGN_VERSION;
  /** A preset's name. Left out, it is `brutus`, unless `architecture` is given: then the design stands alone. */
  readonly extends?: string;
  readonly architecture?: (typeof ARCHITECTURES)[number];
  readonly name?: string;
  readonly search?: Partial<BrutusParameters['search']>;
  readonly generator?: Partial<BrutusParameters['generator']>;
  readonly evaluator?: {
    readonly pipeline?: number;
    readonly incremental?: boolean;
    /** For each term: off, on with its default weights, or the weights to change. */
    readonly terms?: Readonly<Record<string, boolean | object>>;
  };
  readonly link?: Partial<BrutusParameters['link']>;
  readonly parts?: DesignParts;
}

/** A reply counts the terms in one byte, and this leaves room for stock ones. */
const MAX_OWN_TERMS = 128;

const method = z.custom((value) => typeof value === 'function', { error: 'must be a function' });
const nameError = 'must be a camelCase name of at most 40 letters and digits';
const camelCaseName = z.string({ error: nameError }).regex(/^[a-z][A-Za-z0-9]{0,39}$/, { error: nameError });

const termSchema = strictObject({
  name: camelCaseName,
  doc: z.string({ error: 'must be a sentence that says what the term scores' }),
  weights: z.record(camelCaseName, z.unknown(), {
    error: 'must be an object of weights, with camelCase keys',
  }),
  weightLimit: wholeNumber(1, MAX_STATIC_SCORE).optional(),
  dependsOn: oneOf(['pawns', 'eachPiece']).optional(),
  circuit: method,
  software: method,
});

const checkedLater = z.unknown().optional();

const descriptionSchema = strictObject({
  $schema: checkedLater,
  version: oneOf([DESIGN_VERSION]).optional(),
  extends: oneOf(PRESETS.map(({ name }) => name)).optional(),
  architecture: oneOf(ARCHITECTURES).optional(),
  name: checkedLater,
  search: checkedLater,
  generator: checkedLater,
  evaluator: checkedLater,
  link: checkedLater,
  parts: strictObject({
    terms: z
      .array(termSchema, { error: 'must be a list of terms' })
      .max(MAX_OWN_TERMS, { error: `may hold at most ${MAX_OWN_TERMS} terms` })
      .optional(),
    priority: z
      .object({ victim: method, aggressor: method }, { error: 'must be a priority rule' })
      .optional(),
  }).optional(),
});

function checkOwnTerms(terms: readonly EvaluationTerm[]): void {
  const taken = new Set(STOCK_TERMS.map(({ name }) => name));
  terms.forEach((term, index) => {
    const path = `parts.terms[${index}]`;
    if (taken.has(term.name)) throw new DesignError(`${path}.name: there is already a term "${term.name}"`);
    taken.add(term.name);
    parse(weightsSchema(term), term.weights, ['parts', 'terms', index, 'weights']);
  });
}

/** Checks the top level and the parts. The options are checked once they are merged with their preset. */
export function checkDescription(description: unknown): DesignDescription {
  const version = isRecord(description) ? description.version : undefined;
  if (typeof version === 'number' && version > DESIGN_VERSION) {
    throw new DesignError(
      `version: this design is version ${version}, but this release of Cassius reads up to version ` +
        `${DESIGN_VERSION}. Upgrade Cassius to use it.`,
    );
  }
  parse(descriptionSchema, description);
  const checked = description as DesignDescription;
  checkOwnTerms(checked.parts?.terms ?? []);
  return checked;
}
