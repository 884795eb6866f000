import type { BrutusParameters } from '../schema.ts';
import { brutus } from './brutus.ts';
import type { Preset } from './preset.ts';

const hydra: Preset<BrutusParameters> = {
  name: 'hydra',
  description: 'Four brutus cores behind one link, each with a table: as many as an ECP5-85F holds',
  parameters: {
    ...brutus.parameters,
    name: 'hydra',
    cores: 4,
    // Logic runs out long before block RAM does, and a slow link calls for deep jobs, where a table pays.
    search: { ...brutus.parameters.search, table: { entries: 4096 } },
    // One of the ECP5's block RAMs, which holds a next search for each core, however long its history.
    link: { ...brutus.parameters.link, bufferBytes: 2048 },
  },
};

export const HYDRA_PRESETS: readonly Preset[] = [hydra];
