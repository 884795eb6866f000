/** An FPGA and the pins of a circuit on it. Names go into scripts as they are, so callers check them first. */

export const ICE40_DEVICES = ['hx1k', 'lp1k', 'hx4k', 'lp4k', 'up5k', 'hx8k', 'lp8k'] as const;
export const ECP5_DEVICES = [
  '12k',
  '25k',
  '45k',
  '85k',
  'um-25k',
  'um-45k',
  'um-85k',
  'um5g-25k',
  'um5g-45k',
  'um5g-85k',
] as const;

export interface Ice40Chip {
  readonly family: 'ice40';
  readonly device: (typeof ICE40_DEVICES)[number];
  readonly package: string;
}

export interface Ecp5Chip {
  readonly family: 'ecp5';
  readonly device: (typeof ECP5_DEVICES)[number];
  readonly package: string;
  readonly speed: 6 | 7 | 8;
}

export interface Xc7Chip {
  readonly family: 'xc7';
  /** As Vivado names it. */
  readonly part: string;
}

export type Chip = Ice40Chip | Ecp5Chip | Xc7Chip;

export interface Pin {
  /** Of the top module. */
  readonly port: string;
  readonly site: string;
  readonly pullUp?: boolean;
  /** Set on a clock's input. */
  readonly megahertz?: number;
}

export interface Pinout {
  readonly pins: readonly Pin[];
  /** An iCE40 has no such setting. */
  readonly ioStandard: string;
}

/** What the files of a build are called, less their extensions. */
export const STEM = 'cassius';

export function bitstreamName({ family }: Pick<Chip, 'family'>): string {
  return `${STEM}.${family === 'ice40' ? 'bin' : 'bit'}`;
}

export function chipArguments(chip: Ice40Chip | Ecp5Chip): string[] {
  const speed = chip.family === 'ecp5' ? ['--speed', String(chip.speed)] : [];
  return [`--${chip.device}`, '--package', chip.package, ...speed];
}
