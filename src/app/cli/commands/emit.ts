import { Option } from 'commander';
import type { EmitOptions } from '../actions/emit.ts';
import { type CommandDefinition, nonEmpty } from '../command.ts';

export const emit: CommandDefinition<EmitOptions> = {
  name: 'emit',
  summary: "write a design's Verilog",
  description: "Writes a design's Verilog, one module a file, with files.f, the source map and design.json.",
  options: () => [
    new Option('--out <dir>', 'the folder to write (default: rtl-out/<design>)').argParser(nonEmpty),
    new Option('--prefix <name>', "the start of every module's name (default: cassius)").argParser(nonEmpty),
  ],
  examples: ['emit', 'emit --design my-design.json --out rtl --prefix chess'],
  load: () => import('../actions/emit.ts'),
};
