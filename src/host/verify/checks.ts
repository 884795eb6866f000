/** What co-simulation can compare, as `--check` spells it. */
export const CHECKS = ['moves', 'eval', 'search'] as const;
export type Check = (typeof CHECKS)[number];
