/** The orderings beyond the static one and the simple killer, as a design's `search` gives them. */
export const ORDERINGS: Record<string, object> = {
  'no order': { killers: false, unordered: true },
  'counting killers': { killers: 'counting' },
  history: { killers: false, history: true },
  refutation: { killers: false, refutation: true },
  'all combined': { killers: 'counting', history: true, refutation: true },
};
