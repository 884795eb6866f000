/** Pins and clocks in each family's own format. */
import { type Chip, type Pinout, STEM } from './chip.ts';

export interface Constraints {
  readonly name: string;
  readonly text: string;
}

/** The PLL's clock is given on the command line: an iCE40's routing is reused for other dividers. */
function pcf({ pins }: Pinout): string[] {
  return pins.map(({ port, site, pullUp }) => `set_io ${pullUp ? '-pullup yes ' : ''}${port} ${site}`);
}

function lpf({ pins, ioStandard }: Pinout): string[] {
  return pins.flatMap(({ port, site, pullUp, megahertz }) => [
    `LOCATE COMP "${port}" SITE "${site}";`,
    `IOBUF PORT "${port}" IO_TYPE=${ioStandard}${pullUp ? ' PULLMODE=UP' : ''};`,
    ...(megahertz ? [`FREQUENCY PORT "${port}" ${megahertz} MHZ;`] : []),
  ]);
}

function xdc({ pins, ioStandard }: Pinout): string[] {
  return pins.flatMap(({ port, site, pullUp, megahertz }) => [
    `set_property PACKAGE_PIN ${site} [get_ports ${port}]`,
    `set_property IOSTANDARD ${ioStandard} [get_ports ${port}]`,
    ...(pullUp ? [`set_property PULLUP true [get_ports ${port}]`] : []),
    ...(megahertz ? [`create_clock -period ${(1000 / megahertz).toFixed(3)} [get_ports ${port}]`] : []),
  ]);
}

const FORMATS = {
  ice40: { extension: 'pcf', lines: pcf },
  ecp5: { extension: 'lpf', lines: lpf },
  xc7: { extension: 'xdc', lines: xdc },
} as const;

export function constraintsFor({ family }: Chip, pinout: Pinout): Constraints {
  const { extension, lines } = FORMATS[family];
  return { name: `${STEM}.${extension}`, text: `${lines(pinout).join('\n')}\n` };
}
