/** The ordering experiment's table and plot. */
import type { PositionRecord } from '../../../../machine/chess/records.ts';
import type { Design } from '../../../../machine/design/design.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import { sum } from '../../match/statistics.ts';
import type { Column, Findings, Outline } from '../experiment.ts';
import type { Series } from '../plot.ts';
import { DEEPEST_WITHOUT_ORDER, HEURISTICS } from './heuristics.ts';
import { baselineOf, failuresOf, type Trial } from './measures.ts';

const TITLE = 'What each move ordering saves';

const COLUMNS: readonly Column[] = [
  { key: 'search', title: 'search' },
  { key: 'depth', title: 'depth' },
  { key: 'ordering', title: 'ordering' },
  { key: 'nodes', title: 'nodes' },
  { key: 'ofStatic', title: 'of static', decimals: 2 },
  { key: 'cycles', title: 'cycles' },
  { key: 'cyclesPerNode', title: 'a node', decimals: 2 },
  { key: 'luts', title: 'LUTs' },
  { key: 'blockRams', title: 'block RAMs' },
  { key: 'mismatches', title: 'mismatches' },
];

export const OUTLINE: Outline = { title: TITLE, columns: COLUMNS };

const nodesOf = ({ measures }: Trial): number => sum(measures.map(({ nodes }) => nodes));
const ratio = (part: number | null, whole: number): number | null =>
  part === null || whole === 0 ? null : part / whole;
const shareOf = (trial: Trial, trials: readonly Trial[]): number | null =>
  ratio(nodesOf(trial), nodesOf(baselineOf(trial, trials)));

/** For each search, its least and its greatest depth. */
function seriesOf(trials: readonly Trial[]): Series[] {
  const depths = trials.map(({ depth }) => depth);
  const ends = [Math.min(...depths), Math.max(...depths)];
  const nameOf = ({ search, depth }: Trial): string => `${search}, depth ${depth}`;
  return [...new Set(trials.filter(({ depth }) => ends.includes(depth)).map(nameOf))].map((name) => ({
    name,
    points: HEURISTICS.map((heuristic) => {
      const trial = trials.find((each) => nameOf(each) === name && each.heuristic === heuristic);
      const share = trial ? shareOf(trial, trials) : null;
      return share === null ? null : { value: 100 * share };
    }),
  }));
}

function notesOn(
  trials: readonly Trial[],
  { parameters, generator, terms }: Design,
  device: string,
  failures: number,
): string[] {
  const has = (holds: (trial: Trial) => unknown, note: string): string[] =>
    trials.some(holds) ? [note] : [];
  const machine = `${generator} arrays, ${counted(terms.length, 'evaluation term')}`;
  return [
    `The base is ${parameters.name} (${machine}) with every search option off. Nodes are the model's, quiescence included.`,
    ...has(
      ({ search }) => search === 'host',
      'The host deepens iteratively and tries the hash move first, except with no ordering.',
    ),
    ...has(
      ({ depth }) => depth > DEEPEST_WITHOUT_ORDER,
      `With no ordering, no search goes beyond depth ${DEEPEST_WITHOUT_ORDER}.`,
    ),
    ...has(({ simulated }) => simulated, `Cycles are the Verilog's, on ${device}.`),
    ...has(({ size }) => size, "LUTs and block RAMs are the whole core's, on Virtex-E."),
    ...has(({ search }) => search === 'core' && device === 'model', 'For cycles and LUTs, add --device sim.'),
    failures === 0
      ? 'All orderings gave the same score in every position.'
      : `FAILED: ${counted(failures, 'search', 'searches')} gave another result.`,
  ];
}

export function findingsOf(
  trials: readonly Trial[],
  records: readonly PositionRecord[],
  design: Design,
  device: string,
): Findings {
  const failures = trials.map((trial) => failuresOf(trial, baselineOf(trial, trials), records));
  const rows = trials.map((trial, index) => {
    const { search, depth, heuristic, simulated, size } = trial;
    const cycles = simulated ? sum(simulated.map((measure) => measure.cycles ?? 0)) : null;
    return {
      search,
      depth,
      ordering: heuristic.name,
      nodes: nodesOf(trial),
      ofStatic: shareOf(trial, trials),
      cycles,
      cyclesPerNode: ratio(cycles, nodesOf(trial)),
      luts: size?.luts ?? null,
      blockRams: size?.blockRams ?? null,
      mismatches: failures[index].length,
    };
  });
  const scope = `Totals over ${counted(records.length, 'position')}, with pruning off`;
  return {
    notes: [`${scope}.`, ...notesOn(trials, design, device, failures.flat().length)],
    rows,
    failures: failures.flat(),
    plot: {
      title: TITLE,
      subtitle: `${scope}; lower is better`,
      style: 'bars',
      categories: HEURISTICS.map(({ name }) => name),
      categoryTitle: 'Ordering',
      valueTitle: "Nodes, in per cent of the static order's",
      scale: 'log',
      series: seriesOf(trials),
    },
  };
}
