import { everyOption } from '../../options/options.ts';
import type { BrutusParameters } from '../schema.ts';
import { terms } from '../weights/brutus.ts';
import type { Preset } from './preset.ts';

const LATER_TERMS = ['bishopPair', 'rookFiles', 'kingSafety', 'pawnRaces', 'imbalance', 'threats'];

const belle: Preset<BrutusParameters> = {
  name: 'belle',
  description:
    'Belle of 1980: one shared array, fast and slow evaluation, a transposition table, microcoded search',
  parameters: {
    version: 1,
    architecture: 'brutus',
    name: 'belle',
    search: {
      stackPlies: 64,
      killers: false,
      counterBits: 48,
      ...everyOption({ table: { entries: 2048, keyBits: 48 } }),
      controller: 'microcoded',
    },
    generator: { arrays: 'shared', arbiter: 'twoLevel' },
    evaluator: {
      pipeline: 2,
      incremental: true,
      terms: { ...terms, ...Object.fromEntries(LATER_TERMS.map((term) => [term, false])) },
    },
    link: { bufferBytes: 512 },
  },
};

export const BELLE_PRESETS: readonly Preset[] = [belle];
