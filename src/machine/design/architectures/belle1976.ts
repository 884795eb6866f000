import { stockPriorityRule } from '../../moveOrder/priorityRule.ts';
import { termsSchema } from '../evaluatorSchema.ts';
import { designSchema, lackedBy, sizesSchema, type Belle1976Parameters } from '../schema.ts';
import { strictObject } from '../validation.ts';
import type { ArchitectureRules } from './architecture.ts';

/** The machine only generates moves. Its terms are the host's, so a design may bring its own. */
export const belle1976: ArchitectureRules<Belle1976Parameters> = {
  capabilities: ['moves', 'perft'],
  parts: ['terms'],
  schema: (terms) =>
    designSchema('belle-1976', {
      search: sizesSchema('belle-1976'),
      evaluator: strictObject({ terms: termsSchema(terms) }, lackedBy('belle-1976')),
    }),
  behaviour: ({ search, evaluator }) => ({
    cores: 1,
    tempo: 0,
    modules: {},
    generator: 'sequential',
    priority: stockPriorityRule,
    search,
    weights: evaluator.terms,
  }),
  // The constants mean nothing for this machine, but version 1 of the format hashes them.
  hashed: ({ architecture, search, evaluator, link }, { priority, termOrder }) => ({
    architecture,
    link,
    termOrder,
    search: { ...search, priority },
    generator: { arrays: 'split' },
    evaluator: { ...evaluator, pipeline: 0 },
  }),
};
