/** The experiments. Their code loads only when one runs, so that help is instant. */
import type { Experiment, Outline } from './experiment.ts';

/** What only some experiments take; the command refuses it for the others. */
export type ExperimentInput =
  'depths' | 'games' | 'openings' | 'positions' | 'concurrency' | 'searches' | 'synthesis';

export interface CatalogueEntry {
  readonly name: string;
  readonly summary: string;
  readonly takes: readonly ExperimentInput[];
  load(): Promise<{ readonly OUTLINE: Outline; readonly run: Experiment }>;
}

export const EXPERIMENTS: readonly CatalogueEntry[] = [
  {
    name: 'ordering',
    summary: "Buchner's tree sizes under seven move orderings; with --device sim, their cycles and LUTs too",
    takes: ['depths', 'positions', 'searches', 'synthesis'],
    load: () => import('./ordering/ordering.ts'),
  },
  {
    name: 'depth',
    summary: "Thompson's self-play of depth n against n+1",
    takes: ['depths', 'games', 'openings', 'concurrency'],
    load: () => import('./depth.ts'),
  },
];
