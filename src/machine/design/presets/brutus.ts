import { PLAIN_SEARCH } from '../../parts/searchOptions.ts';
import { STOCK_TERMS } from '../../parts/terms/stockTerms.ts';
import type { BrutusParameters } from '../schema.ts';
import { termsOn, type Preset } from './preset.ts';

export const brutus: Preset<BrutusParameters> = {
  name: 'brutus',
  description: 'Split victim and aggressor arrays, the whole evaluator, and alpha-beta with killers',
  parameters: {
    version: 1,
    architecture: 'brutus',
    name: 'brutus',
    search: { stackPlies: 64, killers: true, counterBits: 48, ...PLAIN_SEARCH },
    generator: { arrays: 'split' },
    evaluator: {
      pipeline: 2,
      incremental: false,
      terms: termsOn(STOCK_TERMS),
    },
    link: { bufferBytes: 512 },
  },
};
