import { InvalidArgumentError, Option } from 'commander';
import type { VirtualBoardOptions } from '../actions/virtualBoard.ts';
import { type CommandDefinition, megahertz, nonEmpty, wholeNumber } from '../command.ts';

const MAX_PERCENT = 50;

function percentage(text: string): number {
  const value = /^[-+]?(\d+\.?\d*|\.\d+)%?$/.test(text) ? parseFloat(text) : NaN;
  if (Math.abs(value) <= MAX_PERCENT) return value;
  throw new InvalidArgumentError(`It must be a number from -${MAX_PERCENT} to ${MAX_PERCENT}.`);
}

export const virtualBoard: CommandDefinition<VirtualBoardOptions> = {
  name: 'virtual-board',
  summary: 'simulate a board on a serial port',
  description:
    "Simulates a board's Verilog, UART pins and all, behind a pseudo-terminal, until Ctrl-C. Prints the path " +
    'for --device serial:PATH. Needs socat.',
  options: () => [
    new Option('--baud-error <percent>', "how much faster the host's UART runs than the board's")
      .default(0)
      .argParser(percentage),
    new Option('--damage <n>', 'flip a bit in one byte of every n, on average').argParser(wholeNumber(1)),
    new Option('--rtl <dir>', 'run the Verilog of emit --part uart in this folder').argParser(nonEmpty),
    new Option('--clock <MHz>', 'with --rtl: the clock that it was emitted for').argParser(megahertz),
    new Option('--baud <n>', 'with --rtl: the rate that it was emitted for').argParser(wholeNumber(1)),
  ],
  examples: [
    'virtual-board --design pocket',
    'virtual-board --baud-error -2',
    'virtual-board --rtl serial --clock 48 --baud 115200',
  ],
  load: () => import('../actions/virtualBoard.ts'),
};
