/** The boards that Cassius knows. Their pins are as their makers' constraint files and the amaranth-boards project list them. */
import type { Chip } from '../../../compiler/toolchain/boards/chip.ts';
import type { HeldPins, Light } from '../../../machine/hardware/tops/boardTop.ts';
import type { BridgeName } from './bridges.ts';

export const BOARD_VERSION = 1;

/** As a board file holds it. */
export interface Board {
  readonly version: typeof BOARD_VERSION;
  readonly name: string;
  readonly chip: Chip;
  readonly oscillator: { readonly pin: string; readonly mhz: number; readonly pllPad?: boolean };
  /** The FPGA's input. */
  readonly rx: string;
  readonly tx: string;
  readonly leds?: Readonly<Partial<Record<Light, string>>> & { readonly activeLow?: boolean };
  /** Pins that something else on the board needs at a level. */
  readonly held?: HeldPins;
  readonly bridge?: BridgeName;
  readonly ioStandard?: string;
  /** The preset to build when no design is named. */
  readonly design?: string;
  /** The clock at which that runs, if a router has timed it. */
  readonly clockMHz?: number;
  /** A command that takes the bitstream's path. It is only printed. */
  readonly programmer?: string;
}

/** Guesses, on the low side, for a design that no router has timed. */
const GUESSED_CLOCK_MHZ: Readonly<Record<Chip['family'], number>> = { ice40: 20, ecp5: 20, xc7: 40 };

const ARTY = {
  oscillator: { pin: 'E3', mhz: 100 },
  rx: 'A9',
  tx: 'D10',
  leds: { heartbeat: 'H5', activity: 'J5', error: 'T9' },
  bridge: 'ft2232h',
} as const;

export const BOARDS: readonly Board[] = [
  {
    version: BOARD_VERSION,
    name: 'hx8k-breakout',
    chip: { family: 'ice40', device: 'hx8k', package: 'ct256' },
    oscillator: { pin: 'J3', mhz: 12 },
    rx: 'B10',
    tx: 'B12',
    leds: { heartbeat: 'C3', activity: 'B3', error: 'C4' },
    bridge: 'ft2232h',
    design: 'pocket',
    clockMHz: 24.75,
    programmer: 'iceprog',
  },
  {
    version: BOARD_VERSION,
    name: 'ulx3s-85f',
    chip: { family: 'ecp5', device: '85k', package: 'CABGA381', speed: 6 },
    oscillator: { pin: 'G2', mhz: 25 },
    rx: 'M1',
    tx: 'L4',
    leds: { heartbeat: 'B2', activity: 'C2', error: 'C1' },
    // The ESP32 loads a bitstream of its own while its GPIO0 is low. That is L2 up to revision 3.1.4, and F1 since.
    held: { L2: 'high', F1: 'high' },
    bridge: 'ft231x',
    design: 'neural',
    programmer: 'openFPGALoader -b ulx3s',
  },
  {
    version: BOARD_VERSION,
    name: 'arty-a7-100',
    chip: { family: 'xc7', part: 'xc7a100ticsg324-1L' },
    ...ARTY,
    design: 'neural',
    programmer: 'openFPGALoader -b arty_a7_100t',
  },
  {
    version: BOARD_VERSION,
    name: 'arty-a7-35',
    chip: { family: 'xc7', part: 'xc7a35ticsg324-1L' },
    ...ARTY,
    design: 'neural-small',
    programmer: 'openFPGALoader -b arty_a7_35t',
  },
  {
    version: BOARD_VERSION,
    name: 'basys3',
    chip: { family: 'xc7', part: 'xc7a35tcpg236-1' },
    oscillator: { pin: 'W5', mhz: 100 },
    rx: 'B18',
    tx: 'A18',
    leds: { heartbeat: 'U16', activity: 'E19', error: 'U19' },
    bridge: 'ft2232h',
    design: 'neural-small',
    programmer: 'openFPGALoader -b basys3',
  },
  {
    version: BOARD_VERSION,
    name: 'icebreaker',
    chip: { family: 'ice40', device: 'up5k', package: 'sg48' },
    oscillator: { pin: '35', mhz: 12, pllPad: true },
    rx: '6',
    tx: '9',
    leds: { heartbeat: '37', error: '11', activeLow: true },
    bridge: 'ft2232h',
    design: 'belle-1976',
    clockMHz: 11.625,
    programmer: 'iceprog',
  },
];

export function clockOf({ clockMHz, chip }: Board): number {
  return clockMHz ?? GUESSED_CLOCK_MHZ[chip.family];
}

export function defaultDesignOf({ design, chip }: Board): string {
  return design ?? (chip.family === 'ice40' ? 'pocket' : 'brutus');
}

export function programmerOf({ programmer, chip }: Board): string {
  return programmer ?? (chip.family === 'ice40' ? 'iceprog' : 'openFPGALoader');
}
