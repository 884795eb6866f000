import type { Preset } from './preset.ts';

export const PERSONALITIES: readonly Preset[] = [];
