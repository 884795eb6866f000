/** The figures that the page can show and `cassius trace` can write. */
export const FIGURE_NAMES = [
  'board',
  'heat',
  'arrays',
  'comparators',
  'adders',
  'network',
  'fsm',
  'tree',
  'waves',
] as const;
export type FigureName = (typeof FIGURE_NAMES)[number];
