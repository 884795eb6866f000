/** What a generator may be asked for. */
export const MOVE_MODES = ['legal', 'pseudo-legal', 'ordered'] as const;
export type MoveMode = (typeof MOVE_MODES)[number];

/** Enough to scan the board for each of a hundred moves many times over. */
export const DEFAULT_CYCLE_BUDGET = 100_000;
