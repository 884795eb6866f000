/** The figures of docs/measure/performance.md, measured in one run. */
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Area, mapDesign, measureDepth } from '../../../compiler/toolchain/synthesize.ts';
import { yosysVersion } from '../../../compiler/toolchain/yosys.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import type { Design } from '../../../machine/design/design.ts';
import { ToolError } from '../../../platform/errors.ts';
import { Outputs } from '../../../platform/outputs.ts';
import { runProgram } from '../../../platform/processes.ts';
import { loadDesign } from '../../device/designFile.ts';
import { loadBoard } from '../../device/fpga/boardFile.ts';
import { defaultDesignOf } from '../../device/fpga/boards.ts';
import { buildForBoard } from '../../device/fpga/build.ts';
import { rtlOf } from '../../device/rtl.ts';
import { parseCommand } from '../players/commandLine.ts';
import { type CycleProfile, profileCycles } from './cycleProfile.ts';
import type { Part } from './parts.ts';
import { type Race, raceModel, raceSimulators } from './races.ts';

export interface BenchPlan {
  readonly design: Design;
  /** The preset or file that it came from. */
  readonly source: string;
  readonly parts: readonly Part[];
  readonly records: readonly PositionRecord[];
  readonly depth: number;
  /** Many small searches, to fill 128 lanes. */
  readonly openings: readonly PositionRecord[];
  readonly stockfish: string;
  readonly onProgress: (step: string) => void;
  readonly onWarning: (message: string) => void;
}

/** A program that is not installed, or was not needed, has no version. */
export interface Computer {
  readonly processor: string;
  readonly cores: number;
  readonly node: string;
  readonly verilator: string | null;
  readonly stockfish: string | null;
  readonly yosys: string | null;
}

export interface BoardFigures {
  readonly name: string;
  readonly design: string;
  readonly logicCells: number | null;
  readonly clockMHz: number;
  readonly cyclesPerNode: number;
  readonly nodesPerSecond: number;
}

/** A part that was not asked for is null. */
export interface Figures {
  readonly machine: Computer;
  readonly profile: CycleProfile | null;
  readonly oneLane: Race | null;
  readonly manyLanes: Race | null;
  readonly model: Race | null;
  readonly area: (Area & { readonly logicLevels: number }) | null;
  readonly board: BoardFigures | null;
}

export const OPENINGS_DEPTH = 2;
/** The one board for which a router can be installed from npm. */
const BOARD = 'hx8k-breakout';

/** The first two words that a peer prints, which are its name and version. */
async function versionOf(
  command: string,
  argument: string,
  { onWarning }: BenchPlan,
): Promise<string | null> {
  const [program, ...args] = parseCommand(command);
  try {
    const { stdout } = await runProgram(program, [...args, argument]);
    return stdout.trim().split(/\s+/, 2).join(' ');
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    onWarning(`There is no figure for ${command}. ${error.message}`);
    return null;
  }
}

async function describeComputer(plan: BenchPlan): Promise<Computer> {
  const has = (part: Part): boolean => plan.parts.includes(part);
  return {
    processor: cpus().at(0)?.model.trim() ?? 'an unknown processor',
    cores: availableParallelism(),
    node: process.versions.node,
    verilator: has('simulators') ? await versionOf('verilator', '--version', plan) : null,
    stockfish: has('model') ? await versionOf(plan.stockfish, 'quit', plan) : null,
    yosys: has('area') || has('board') ? await yosysVersion() : null,
  };
}

async function measureArea({ design, onProgress }: BenchPlan): Promise<Figures['area']> {
  const rtl = rtlOf(design);
  const options = { onProgress: (pass: string) => onProgress(`Synthesizing: ${pass}`) };
  const { luts, flipFlops, blockRams } = await mapDesign(rtl, 'virtex-e', options);
  return { luts, flipFlops, blockRams, logicLevels: (await measureDepth(rtl, options)).logicLevels };
}

async function measureBoard({ records, depth, onProgress }: BenchPlan): Promise<BoardFigures> {
  const board = await loadBoard(BOARD);
  const design = await loadDesign(defaultDesignOf(board));
  const folder = mkdtempSync(join(tmpdir(), 'cassius-bench-'));
  const { shortfall, logicCells, clockMHz } = await buildForBoard(design, board, {
    outputs: new Outputs(),
    folder,
    onProgress,
  }).finally(() => rmSync(folder, { recursive: true, force: true }));
  if (shortfall) throw new ToolError(`There is no bitstream for ${BOARD}. ${shortfall.problem}`);
  const { cyclesPerNode } = await profileCycles(design, records, depth);
  const nodesPerSecond = (clockMHz * 1e6) / cyclesPerNode;
  return { name: BOARD, design: design.parameters.name, logicCells, clockMHz, cyclesPerNode, nodesPerSecond };
}

export async function measureFigures(plan: BenchPlan): Promise<Figures> {
  const { design, source, records, depth, onProgress } = plan;
  const machine = await describeComputer(plan);
  const part = async <Figure>(
    name: Part,
    step: string,
    measure: () => Promise<Figure>,
  ): Promise<Figure | null> => {
    if (!plan.parts.includes(name)) return null;
    onProgress(step);
    return measure();
  };
  const suite = { positions: records.map(({ position }) => position), depth };
  const openings = { positions: plan.openings.map(({ position }) => position), depth: OPENINGS_DEPTH };
  const [simulated, hasVerilator] = [{ design: source, onProgress }, machine.verilator !== null];
  return {
    machine,
    profile: await part('cycles', 'Counting cycles', () => profileCycles(design, records, depth)),
    oneLane: await part('simulators', 'Loading the design', () =>
      raceSimulators(simulated, 1, suite, hasVerilator),
    ),
    manyLanes: await part('simulators', 'Loading the design', () =>
      raceSimulators(simulated, 128, openings, hasVerilator),
    ),
    model: await part('model', 'Timing the model', () =>
      raceModel(source, suite, machine.stockfish && plan.stockfish),
    ),
    area: await part('area', 'Synthesizing', () => measureArea(plan)),
    board: await part('board', 'Routing', () => measureBoard(plan)),
  };
}
