import { STOCK_TERMS } from '../parts/terms/stockTerms.ts';
import type { DesignParameters } from './schema.ts';

export interface Preset {
  readonly name: string;
  /** One line. */
  readonly description: string;
  readonly parameters: DesignParameters;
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
      evaluator: {
        pipeline: 2,
        terms: Object.fromEntries(STOCK_TERMS.map(({ name, weights }) => [name, weights])),
      },
      link: { bufferBytes: 512 },
    },
  },
];
