/** What `bench` can measure, the quickest first. */
export const PARTS = ['cycles', 'model', 'simulators', 'area', 'board'] as const;
export type Part = (typeof PARTS)[number];
