import type { EvaluationTerm } from '../parts/term.ts';
import { material } from '../parts/terms/material.ts';
import { pieceSquare } from '../parts/terms/pieceSquare.ts';
import { STOCK_TERMS } from '../parts/terms/stockTerms.ts';
import type { DesignParameters } from './schema.ts';

export interface Preset {
  readonly name: string;
  /** One line. */
  readonly description: string;
  readonly parameters: DesignParameters;
}

function termsOn(chosen: readonly EvaluationTerm[]): DesignParameters['evaluator']['terms'] {
  return Object.fromEntries(STOCK_TERMS.map((term) => [term.name, chosen.includes(term) && term.weights]));
}

export const DEFAULT_PRESET = 'brutus';

export const PRESETS: readonly Preset[] = [
  {
    name: 'brutus',
    description: 'Split victim and aggressor arrays, the whole evaluator, and alpha-beta with killers',
    parameters: {
      version: 1,
      architecture: 'brutus',
      name: 'brutus',
      search: { stackPlies: 64, killers: true, counterBits: 48 },
      generator: { arrays: 'split' },
      evaluator: {
        pipeline: 2,
        incremental: false,
        terms: termsOn(STOCK_TERMS),
      },
      link: { bufferBytes: 512 },
    },
  },
  {
    name: 'pocket',
    description: 'One shared array, material and piece-square values: a whole searcher for an iCE40 HX8K',
    parameters: {
      version: 1,
      architecture: 'brutus',
      name: 'pocket',
      search: { stackPlies: 32, killers: false, counterBits: 40 },
      generator: { arrays: 'shared' },
      evaluator: { pipeline: 2, incremental: true, terms: termsOn([material, pieceSquare]) },
      link: { bufferBytes: 512 },
    },
  },
];
