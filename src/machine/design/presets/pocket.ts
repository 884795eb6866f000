import { PLAIN_SEARCH } from '../../options/options.ts';
import type { BrutusParameters } from '../schema.ts';
import { terms } from '../weights/pocket.ts';
import type { Preset } from './preset.ts';

export const pocket: Preset<BrutusParameters> = {
  name: 'pocket',
  description: 'One shared array, material and piece-square values: a whole searcher for an iCE40 HX8K',
  parameters: {
    version: 1,
    architecture: 'brutus',
    name: 'pocket',
    search: { stackPlies: 32, killers: false, counterBits: 40, ...PLAIN_SEARCH },
    generator: { arrays: 'shared' },
    evaluator: { pipeline: 2, incremental: true, terms },
    link: { bufferBytes: 512 },
  },
};
