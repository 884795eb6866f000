import { Option } from 'commander';
import type { EmitOptions } from '../actions/emit.ts';
import { type CommandDefinition, nonEmpty, OutputOption } from '../command.ts';

export const emit: CommandDefinition<EmitOptions> = {
  name: 'emit',
  summary: "write a design's Verilog",
  description: "Writes a design's Verilog, one module a file, with files.f, the source map and design.json.",
  options: () => [
    new OutputOption('--out <dir>', 'the folder to write (default: rtl-out/<design>)'),
    new Option('--prefix <name>', "the start of every module's name (default: cassius)").argParser(nonEmpty),
    new Option('--part <name>', 'the core, its move generator alone, or the core on a bus with a C driver')
      .choices(['core', 'generator', 'axi-lite'])
      .default('core'),
    new Option('--testbench', "add a self-checking test bench for the core, with the model's answers"),
  ],
  examples: [
    'emit',
    'emit --design my-design.json --out rtl --prefix chess',
    'emit --part axi-lite --out ip',
  ],
  load: () => import('../actions/emit.ts'),
};
