/** What the ordering experiment measures, and what must hold among the results. */
import { z } from 'zod';
import { describeOrigin, type PositionRecord } from '../../../../machine/chess/records.ts';
import { describeScore } from '../../../../machine/protocol/scores.ts';
import { grouped } from '../../../../platform/wording/numbers.ts';
import { STATIC, type Heuristic } from './heuristics.ts';

export const Measure = z.object({ nodes: z.number(), score: z.number(), cycles: z.number().nullable() });
export type Measure = z.infer<typeof Measure>;

export const Size = z.object({ luts: z.number(), blockRams: z.number() });
export type Size = z.infer<typeof Size>;

/** One row of the table. */
export interface Trial {
  readonly search: 'core' | 'host';
  readonly heuristic: Heuristic;
  readonly depth: number;
  /** For each position: on the model, and on the simulator if it ran there. */
  measures: readonly Measure[];
  simulated?: readonly Measure[];
  size?: Size;
}

/** The trial of the same search and depth with the static order. */
export function baselineOf({ search, depth }: Trial, trials: readonly Trial[]): Trial {
  return trials.filter(
    (each) => each.search === search && each.depth === depth && each.heuristic === STATIC,
  )[0];
}

/** Each position where the score is not the static order's, or the Verilog's search is not the model's. */
export function failuresOf(trial: Trial, baseline: Trial, records: readonly PositionRecord[]): string[] {
  const { search, heuristic, depth, measures, simulated } = trial;
  const shown = ({ score, nodes }: Measure): string => `${describeScore(score)} in ${grouped(nodes)} nodes`;
  return records.flatMap((record, index) => {
    const where = `${describeOrigin(record)}, ${search}, depth ${depth}, ordering "${heuristic.name}"`;
    const [measure, usual, inHardware = measure] = [
      measures[index],
      baseline.measures[index],
      simulated?.[index],
    ];
    if (measure.score !== usual.score)
      return [`${where}: ${shown(measure)}, but the static order gave ${shown(usual)}.`];
    const agrees = inHardware.score === measure.score && inHardware.nodes === measure.nodes;
    return agrees
      ? []
      : [`${where}: the Verilog gave ${shown(inHardware)}, but the model ${shown(measure)}.`];
  });
}
