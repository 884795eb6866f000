import type { Preset } from './preset.ts';

export const HYDRA_PRESETS: readonly Preset[] = [];
