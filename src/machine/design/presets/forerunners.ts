import type { Preset } from './preset.ts';

export const FORERUNNERS: readonly Preset[] = [];
