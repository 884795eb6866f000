import type { EvaluationTerm } from '../../parts/term.ts';
import { STOCK_TERMS } from '../../parts/terms/stockTerms.ts';
import type { BrutusParameters, SavedParameters } from '../schema.ts';

export interface Preset<Parameters extends SavedParameters = SavedParameters> {
  readonly name: string;
  /** One line. */
  readonly description: string;
  readonly parameters: Parameters;
}

export function termsOn(chosen: readonly EvaluationTerm[]): BrutusParameters['evaluator']['terms'] {
  return Object.fromEntries(STOCK_TERMS.map((term) => [term.name, chosen.includes(term) && term.weights]));
}
