import { InvalidArgumentError, Option } from 'commander';
import { BOARDS } from '../../../host/device/fpga/boards.ts';
import { DEFAULT_BAUD } from '../../../machine/protocol/baud.ts';
import type { BitstreamOptions } from '../actions/bitstream.ts';
import { type CommandDefinition, nonEmpty, OutputOption, wholeNumber } from '../command.ts';

function megahertz(text: string): number {
  const value = Number(/^(\d+(?:\.\d+)?) ?(?:MHz)?$/i.exec(text)?.[1]);
  if (value > 0) return value;
  throw new InvalidArgumentError('It must be a frequency in MHz, such as 24 or 25.5.');
}

export const bitstream: CommandDefinition<BitstreamOptions> = {
  name: 'bitstream',
  summary: 'build a design for an FPGA board',
  description:
    "Writes a board's build folder: Verilog, pin constraints, a build script and design.json. For an iCE40, or an " +
    'ECP5 whose router is on PATH, it also routes the design, picks a clock that meets timing and writes the ' +
    'bitstream. Each board has a default design that fits. Exits with status 1 if the design is too large or too slow.',
  options: () => [
    new Option('--board <name|file>', `${BOARDS.map(({ name }) => name).join(', ')}, or a .json file`)
      .argParser(nonEmpty)
      .makeOptionMandatory(),
    new OutputOption('--out <dir>', 'the folder to write (default: build/<design>-<board>)'),
    new Option('--baud <n>', "the serial line's rate")
      .default(DEFAULT_BAUD)
      .argParser(wholeNumber(300, 12_000_000)),
    new Option('--clock <mhz>', 'the clock, in place of the fastest that meets timing').argParser(megahertz),
  ],
  examples: [
    'bitstream --board hx8k-breakout',
    'bitstream --board my-board.json --design my-design.json --baud 115200 --clock 24',
  ],
  load: () => import('../actions/bitstream.ts'),
};
