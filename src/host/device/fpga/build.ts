/** From a design and a board to a build folder, with a bitstream in it where a router is at hand. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { TICKS_A_BIT } from '../../../compiler/hdl/parts/uart.ts';
import { bitstreamName } from '../../../compiler/toolchain/boards/chip.ts';
import { DoesNotFit, type RouteOptions } from '../../../compiler/toolchain/boards/nextpnr.ts';
import type { Design } from '../../../machine/design/design.ts';
import { FPGA_FAMILIES, type PllSetting } from '../../../machine/hardware/tops/boardClock.ts';
import { DEFAULT_BAUD } from '../../../machine/protocol/baud.ts';
import { explainingFailure } from '../../../platform/files.ts';
import type { OutputKind, Outputs } from '../../../platform/outputs.ts';
import { EmittedFolder } from '../rtl/emittedFolder.ts';
import type { Board } from './boards.ts';
import { type Attempt, firstClock, flowFor } from './flows.ts';
import { BoardProject, megahertzOf } from './project.ts';
import { areaShortfall, logicCellsIn, type Shortfall, timingShortfall } from './shortfall.ts';

export interface BuildOptions extends RouteOptions {
  readonly folder: string;
  readonly outputs: Outputs;
  readonly baud?: number;
  /** The clock is then the fastest that the PLL can make without passing this. */
  readonly clockMHz?: number;
}

/** A figure is null where no router ran, or where it did not get that far. */
export interface Build {
  /** The bitstream's path. */
  readonly file: string | null;
  readonly logicCells: number | null;
  readonly logicCellsAvailable: number | null;
  readonly fmaxMHz: number | null;
  readonly clockMHz: number;
  readonly baud: number;
  /** Null unless the design does not fit, or misses timing. */
  readonly shortfall: Shortfall | null;
}

/** The build script makes one too, so it is known by the synchronisation word of an iCE40, an ECP5 or a Xilinx. */
const BITSTREAM: OutputKind = {
  name: 'a bitstream',
  recognises: (head) =>
    ['7eaa997e', 'ffffbdb3', 'aa995566'].some((word) => head.subarray(0, 1024).includes(word, 0, 'hex')),
};

/** A bitstream from an earlier run would no longer be that of the Verilog beside it. */
function writeSources(project: BoardProject, clock: PllSetting, { folder, outputs }: BuildOptions): void {
  const bitstreams = FPGA_FAMILIES.map((family) => join(folder, bitstreamName({ family })));
  for (const path of bitstreams) outputs.check(path, BITSTREAM);
  new EmittedFolder(folder, outputs).write(project.files(clock));
  for (const path of bitstreams) explainingFailure(path, () => rmSync(path, { force: true }));
}

/** What the user did that keeps the clock from being slower, if anything. */
function clockAdvice({ baud }: BoardProject, { fmaxMHz }: Attempt, isPinned: boolean): string {
  if (TICKS_A_BIT * baud > fmaxMHz * 1e6) return `lower --baud, which needs ${TICKS_A_BIT} cycles a bit`;
  return isPinned ? 'lower --clock, or leave it out' : '';
}

function figuresOf(usage: Attempt['usage']): Pick<Build, 'logicCells' | 'logicCellsAvailable'> {
  const cells = logicCellsIn(usage);
  return { logicCells: cells?.used ?? null, logicCellsAvailable: cells?.available ?? null };
}

export async function buildForBoard(design: Design, board: Board, options: BuildOptions): Promise<Build> {
  const { folder, baud = DEFAULT_BAUD, clockMHz } = options;
  const project = new BoardProject(design, board, baud, clockMHz);
  const flow = flowFor(project);
  const first = firstClock(project);
  options.onProgress?.('Compiling the design to Verilog');
  // Now, so that a folder that cannot be written is found before the slow work.
  writeSources(project, first, options);
  const unrouted = { file: null, ...figuresOf([]), fmaxMHz: null, clockMHz: megahertzOf(first), baud };
  if (!flow) return { ...unrouted, shortfall: null };

  let attempt: Attempt;
  try {
    attempt = await flow(options);
  } catch (error) {
    if (!(error instanceof DoesNotFit)) throw error;
    return {
      ...unrouted,
      ...figuresOf(error.usage),
      shortfall: areaShortfall(design, error.usage),
    };
  }
  const { clock, bytes, usage } = attempt;
  if (clock !== first) writeSources(project, clock, options);
  const fmaxMHz = Math.floor(attempt.fmaxMHz * 1000) / 1000;
  const routed = { ...unrouted, ...figuresOf(usage), fmaxMHz, clockMHz: megahertzOf(clock) };
  if (bytes === null) {
    const advice = clockAdvice(project, attempt, clockMHz !== undefined);
    return { ...routed, shortfall: timingShortfall(design, attempt, advice) };
  }
  const file = join(folder, bitstreamName(board.chip));
  options.outputs.claim(file, BITSTREAM).write(bytes);
  return { ...routed, file, shortfall: null };
}
