import type { EvaluationTerm } from '../../evaluation/term.ts';
import { STOCK_TERMS } from '../../evaluation/terms/stockTerms.ts';
import type { BrutusParameters, DesignParameters } from '../schema.ts';

export interface Preset<Parameters extends DesignParameters = DesignParameters> {
  readonly name: string;
  /** One line. */
  readonly description: string;
  readonly parameters: Parameters;
}

export function termsOn(chosen: readonly EvaluationTerm[]): BrutusParameters['evaluator']['terms'] {
  return Object.fromEntries(STOCK_TERMS.map((term) => [term.name, chosen.includes(term) && term.weights]));
}
