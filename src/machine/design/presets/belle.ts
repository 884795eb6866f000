import type { Preset } from './preset.ts';

export const BELLE_PRESETS: readonly Preset[] = [];
