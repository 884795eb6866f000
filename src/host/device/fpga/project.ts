/** A design on a board, at any clock that the board can make: its Verilog, its pins and its folder. */
import { elaborate, HdlError } from '../../../compiler/hdl/index.ts';
import { phaseBitsFor, stepFor, TICKS_A_BIT } from '../../../compiler/hdl/parts/uart.ts';
import { buildScripts } from '../../../compiler/toolchain/boards/buildScripts.ts';
import type { Pin } from '../../../compiler/toolchain/boards/chip.ts';
import { type Constraints, constraintsFor } from '../../../compiler/toolchain/boards/constraints.ts';
import { withPllAttributes } from '../../../compiler/toolchain/boards/ecp5.ts';
import { tunableConstant, type Tuning } from '../../../compiler/toolchain/boards/ice40Tuning.ts';
import { emitVerilog, type Verilog, verilogName } from '../../../compiler/verilog/emit.ts';
import type { Design } from '../../../machine/design/design.ts';
import { core } from '../../../machine/hardware/core.ts';
import { type PllSetting, pllSettings } from '../../../machine/hardware/tops/boardClock.ts';
import { ice40Dividers } from '../../../machine/hardware/tops/boardPll.ts';
import { boardTop, heldPort, LIGHTS } from '../../../machine/hardware/tops/boardTop.ts';
import { BAUD_STEP_MODULE, behindUart } from '../../../machine/hardware/tops/boardUart.ts';
import { InputError } from '../../../platform/errors.ts';
import { DESIGN_FILE, FILE_LIST } from '../rtl/readRtl.ts';
import { checkBaud } from './baudRates.ts';
import type { Board } from './boards.ts';

const BOARD_FILE = 'board.json';
/** No design comes near this, and a limit keeps the baud generator narrow. */
const FASTEST_CHOSEN_MHZ = 100;
/** Lets a clock that was printed to three decimals be asked for again. */
const ROUNDING_MHZ = 0.001;

/** To the kilohertz. */
export function megahertzOf({ clockHz }: PllSetting): number {
  return Math.round(clockHz / 1000) / 1000;
}

function usableClocks(board: Board, baud: number, pinnedMHz: number | undefined): PllSetting[] {
  const all = pllSettings(board.chip.family, board.oscillator.mhz * 1e6);
  const [fastest, slowest] = [all[0], all[all.length - 1]].map(megahertzOf);
  if (pinnedMHz !== undefined && (pinnedMHz < slowest || pinnedMHz > fastest)) {
    throw new InputError(`The PLL of ${board.name} makes ${slowest} to ${fastest} MHz, not ${pinnedMHz}.`);
  }
  const most = (pinnedMHz ?? FASTEST_CHOSEN_MHZ) + ROUNDING_MHZ;
  const allowed = all.filter(({ clockHz }) => clockHz <= most * 1e6);
  checkBaud(board, baud, megahertzOf(allowed[0]));
  return pinnedMHz === undefined
    ? allowed.filter(({ clockHz }) => clockHz >= TICKS_A_BIT * baud)
    : allowed.slice(0, 1);
}

export class BoardProject {
  /** Those to choose from, fastest first. A pinned clock is the only one. */
  readonly clocks: readonly PllSetting[];
  readonly constraints: Constraints;
  /** The baud generator is made wide enough for this clock. */
  private readonly topMHz: number;
  private readonly phaseBits: number;

  constructor(
    readonly design: Design,
    readonly board: Board,
    readonly baud: number,
    pinnedMHz?: number,
  ) {
    this.clocks = usableClocks(board, baud, pinnedMHz);
    this.topMHz = Math.max(pinnedMHz ?? 0, FASTEST_CHOSEN_MHZ);
    this.phaseBits = phaseBitsFor({ baud, clockHz: this.topMHz * 1e6 });
    const { oscillator, leds = {}, held = {}, ioStandard = 'LVCMOS33' } = board;
    const pins: Pin[] = [
      { port: 'oscillator', site: oscillator.pin, megahertz: oscillator.mhz },
      // With no cable the line must read as idle.
      { port: 'rx', site: board.rx, pullUp: true },
      { port: 'tx', site: board.tx },
      ...LIGHTS.flatMap((port) => (leds[port] === undefined ? [] : [{ port, site: leds[port] }])),
      ...Object.keys(held).map((site) => ({ port: heldPort(site), site })),
    ];
    this.constraints = constraintsFor(board.chip, { pins, ioStandard });
  }

  /** The fastest clock within a limit, or else the slowest of all. */
  clockNear(limitMHz: number): PllSetting {
    const { clocks } = this;
    return clocks.find(({ clockHz }) => clockHz <= limitMHz * 1e6) ?? clocks[clocks.length - 1];
  }

  verilog(setting: PllSetting): Verilog {
    const { chip, oscillator, leds = {}, held } = this.board;
    const { baud, phaseBits } = this;
    const top = boardTop(behindUart(core(this.design), { clockHz: setting.clockHz, baud, phaseBits }), {
      pll: { family: chip.family, setting, onPllPad: oscillator.pllPad },
      lights: LIGHTS.filter((light) => leds[light] !== undefined),
      lightsAreActiveLow: leds.activeLow,
      held,
    });
    try {
      const verilog = emitVerilog(elaborate(top));
      const files = Object.entries(verilog.files).map(
        ([name, text]) => [name, withPllAttributes(text)] as const,
      );
      return { ...verilog, files: Object.fromEntries(files) };
    } catch (error) {
      throw error instanceof HdlError ? new InputError(error.message, { cause: error }) : error;
    }
  }

  /** For an iCE40: the same Verilog whatever the clock, which `tuning` sets after routing. */
  tunableVerilog(): Verilog {
    const [placeholder] = usableClocks(this.board, this.baud, this.topMHz);
    const { files, ...rest } = this.verilog(placeholder);
    const module = verilogName(BAUD_STEP_MODULE);
    return {
      ...rest,
      files: { ...files, [`${module}.v`]: tunableConstant(module, 'step', this.phaseBits + 1) },
    };
  }

  tuning(setting: PllSetting): Tuning {
    const { clockHz } = setting;
    const constant = stepFor({ clockHz, baud: this.baud }, this.phaseBits);
    // This is nextpnr's name and code for GENCLK_HALF.
    const half = { PLLOUT_SELECT_A: { width: 2, value: setting.isHalved ? 1n : 0n } };
    return { clockMHz: clockHz / 1e6, dividers: { ...ice40Dividers(setting), ...half }, constant };
  }

  /** All of the folder but the bitstream. */
  files(setting: PllSetting): Record<string, string> {
    const { board, constraints } = this;
    const verilog = this.verilog(setting);
    return {
      ...verilog.files,
      [FILE_LIST]: `${Object.keys(verilog.files).join('\n')}\n`,
      [constraints.name]: constraints.text,
      ...buildScripts(board.chip, { verilog, constraints: constraints.name, clockMHz: megahertzOf(setting) }),
      [DESIGN_FILE]: `${JSON.stringify(this.design.parameters, null, 2)}\n`,
      [BOARD_FILE]: `${JSON.stringify({ ...board, clockMHz: megahertzOf(setting) }, null, 2)}\n`,
    };
  }
}
