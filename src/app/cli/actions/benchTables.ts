/** The figures of `bench` as rows, for the terminal and for Markdown. */
import type { CycleProfile } from '../../../host/lab/bench/cycleProfile.ts';
import { type Figures, type Computer, OPENINGS_DEPTH } from '../../../host/lab/bench/figures.ts';
import type { Race } from '../../../host/lab/bench/races.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { labelOf } from '../output/figures.ts';

/** The titles, and then the rows. */
export type Table = readonly (readonly string[])[];

/** Of the original Brutus, as published, and of one Deep Blue chip. */
const PUBLISHED = {
  cycles: 'Brutus: never over 9',
  luts: 'Brutus: 18,403',
  blockRams: 'Brutus: 67',
  nodes: 'a Deep Blue chip: 2 to 2.5 million',
};
/** An exit is named if it takes this share of all cycles. */
const NOTABLE_SHARE = 0.005;

const whole = (value: number): string => grouped(Math.round(value));

export function describeComputer({ processor, cores, node, verilator, stockfish, yosys }: Computer): string {
  const programs = [`Node ${node}`, verilator, stockfish, yosys].filter((version) => version !== null);
  return `${processor}, ${counted(cores, 'core')}; ${programs.join(', ')}.`;
}

function raceRows(figure: string, race: Race | null, peerName: string): Table {
  if (race === null) return [];
  const { ours, peer, ratio } = race;
  const beside =
    peer === null
      ? [`${peerName}: not installed`, '']
      : [`${peerName}: ${whole(peer)}`, `${ratio?.toFixed(2)}`];
  return [[figure, whole(ours), ...beside]];
}

function cycleRows(profile: CycleProfile | null): Table {
  if (profile === null) return [];
  const { cyclesPerNode, worst, cycles, nodes } = profile;
  return [
    ['Cycles a node', cyclesPerNode.toFixed(2), PUBLISHED.cycles, ''],
    [`The worst position, ${labelOf(worst.record)}`, worst.cyclesPerNode.toFixed(2), '', ''],
    ['Cycles', grouped(cycles), '', ''],
    ['Nodes', grouped(nodes), '', ''],
  ];
}

function chipRows({ area, board }: Figures): Table {
  const areaRows = area && [
    ['LUTs on a Virtex-E', grouped(area.luts), PUBLISHED.luts, ''],
    ['Block RAMs', grouped(area.blockRams), PUBLISHED.blockRams, ''],
    ['Logic levels', String(area.logicLevels), '', ''],
  ];
  const boardRows = board && [
    [`${board.design} on ${board.name}: MHz`, String(board.clockMHz), '', ''],
    ['Its logic cells', grouped(board.logicCells ?? 0), '', ''],
    ['Its cycles a node', board.cyclesPerNode.toFixed(2), '', ''],
    ['Its nodes a second', whole(board.nodesPerSecond), PUBLISHED.nodes, ''],
  ];
  return [...(areaRows ?? []), ...(boardRows ?? [])];
}

function profileTable({ states, cycles, nodes }: CycleProfile): Table {
  const aNode = (share: number): string => (share / nodes).toFixed(2);
  const rows = states.flatMap((state) => [
    [state.name, '', aNode(state.cycles)],
    ...state.exits
      .filter((exit) => exit.cycles >= NOTABLE_SHARE * cycles)
      .map((exit) => ['', exit.name.replace('->', 'to'), aNode(exit.cycles)]),
  ]);
  return [['State', 'Exit', 'Cycles a node'], ...rows];
}

export function tablesOf(figures: Figures): Table[] {
  const { profile, oneLane, manyLanes, model } = figures;
  const main = [
    ['Figure', 'Measured', 'Peer', 'Ratio'],
    ...cycleRows(profile),
    ...chipRows(figures),
    ...raceRows('sim, one lane: cycles a second', oneLane, 'Verilator'),
    ...raceRows(`sim, 128 lanes, depth ${OPENINGS_DEPTH}: cycles a second`, manyLanes, 'Verilator'),
    ...raceRows('model: nodes a second', model, "Stockfish's bench"),
  ];
  return profile ? [main, profileTable(profile)] : [main];
}
