/** What co-simulation can compare, as `--check` spells it. */
export const CHECKS = ['moves', 'eval', 'search'] as const;
export type Check = (typeof CHECKS)[number];

/** The protocol exercises are checked too, but on no position. */
export const CHECKS_AND_PROTOCOL = [...CHECKS, 'protocol'] as const;
export type CheckOrProtocol = (typeof CHECKS_AND_PROTOCOL)[number];

export const DEFAULT_DEPTH = 2;
