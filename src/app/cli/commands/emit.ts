import { Option } from 'commander';
import { MOVE_MODES } from '../../../host/verify/generator/modes.ts';
import { DEFAULT_BAUD } from '../../../machine/protocol/baud.ts';
import type { EmitOptions } from '../actions/emit.ts';
import { type CommandDefinition, megahertz, nonEmpty, OutputOption, wholeNumber } from '../command.ts';

export const emit: CommandDefinition<EmitOptions> = {
  name: 'emit',
  summary: "write a design's Verilog",
  description: "Writes a design's Verilog, one module a file, with files.f, the source map and design.json.",
  options: () => [
    new OutputOption('--out <dir>', 'the folder to write (default: rtl-out/<design>)'),
    new Option('--prefix <name>', "the start of every module's name (default: cassius)").argParser(nonEmpty),
    new Option('--part <name>', 'the core, its move generator alone, or the core on a bus or a serial line')
      .choices(['core', 'generator', 'axi-lite', 'axi-stream', 'uart'])
      .default('core'),
    new Option(
      '--moves <kind>',
      "for --part generator: a move a cycle, or the design's own order (default: ordered)",
    ).choices(MOVE_MODES),
    new Option('--clock <MHz>', 'for --part uart: the frequency of its clock').argParser(megahertz),
    new Option('--baud <n>', `for --part uart: the rate of its line (default: ${DEFAULT_BAUD})`).argParser(
      wholeNumber(1),
    ),
    new Option(
      '--testbench',
      'add a self-checking test bench for the core or the generator, with the right answers',
    ),
  ],
  examples: [
    'emit',
    'emit --design my-design.json --out rtl --prefix chess',
    'emit --part generator --moves legal --out generator',
    'emit --part axi-lite --out ip',
    'emit --part uart --clock 48 --baud 115200 --design pocket --out serial',
  ],
  load: () => import('../actions/emit.ts'),
};
