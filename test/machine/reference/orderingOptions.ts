import type { PriorityRule } from '../../../src/machine/moveOrder/priorityRule.ts';

/** The orderings beyond the static one and the simple killer, as a design's `search` gives them. */
export const ORDERINGS: Record<string, object> = {
  'no order': { killers: false, unordered: true },
  'counting killers': { killers: 'counting' },
  history: { killers: false, history: true },
  refutation: { killers: false, refutation: true },
  'all combined': { killers: 'counting', history: true, refutation: true },
};

/** Captures tie with empty squares, and a favourite with other squares, so that every rule of merit shows. */
export const TYING_RULE: PriorityRule = {
  victim: ({ square, killer }) => (killer ? 2 : square.charCodeAt(0) % 3),
  aggressor: ({ square, killer }) => (killer ? 5 : Number(square[1])),
};
