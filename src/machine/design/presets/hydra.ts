import { everyOption } from '../../options/options.ts';
import type { BrutusParameters } from '../schema.ts';
import { brutus } from './brutus.ts';
import type { Preset } from './preset.ts';

const { search } = brutus.parameters;

const hydra: Preset<BrutusParameters> = {
  name: 'hydra',
  description: 'Five brutus cores behind one link, each with a table: as many as an ECP5-85F holds',
  parameters: {
    ...brutus.parameters,
    name: 'hydra',
    cores: 5,
    // A serial link gets jobs deep enough to meet a position twice.
    search: { ...search, ...everyOption({ ...search, table: { entries: 1024 } }) },
    // One of the ECP5's block RAMs, which holds a next search for each core, however long its history.
    link: { ...brutus.parameters.link, bufferBytes: 2048 },
  },
};

export const HYDRA_PRESETS: readonly Preset[] = [hydra];
