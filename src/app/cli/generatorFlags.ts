/** The flags by which a command is pointed at somebody's Verilog. Nothing heavy is imported, so help is instant. */
import { Option } from 'commander';
import { DEFAULT_CYCLE_BUDGET, MOVE_MODES, type MoveMode } from '../../host/verify/generator/modes.ts';
import { nonEmpty, repeatable, wholeNumber } from './command.ts';

export interface VerilogFlags {
  readonly rtl?: string;
  readonly top?: string;
  readonly filelist?: string;
  readonly define?: readonly string[];
}

export interface GeneratorFlags extends VerilogFlags {
  readonly part?: 'core' | 'generator';
  readonly moves?: MoveMode;
  readonly maxCycles?: number;
}

export function verilogOptions(): Option[] {
  return [
    new Option('--rtl <dir>', 'take the Verilog in this folder as it stands').argParser(nonEmpty),
    new Option('--filelist <file>', 'a list of your own Verilog files').argParser(nonEmpty),
    new Option('--top <module>', 'your top module, such as a wrapper or an adaptor').argParser(nonEmpty),
    new Option('--define <name[=value]>', 'a Verilog macro; may be repeated').argParser(repeatable),
  ];
}

export function generatorOptions(): Option[] {
  return [
    new Option('--part <name>', 'what that Verilog is: a whole core, or a move generator').choices([
      'core',
      'generator',
    ]),
    ...verilogOptions(),
    new Option('--moves <which>', 'what a generator lists (default: legal)').choices(MOVE_MODES),
    new Option(
      '--max-cycles <n>',
      `a generator's time for one position (default: ${DEFAULT_CYCLE_BUDGET})`,
    ).argParser(wholeNumber(1)),
  ];
}

/** For the commands that take no core but a design's own, any of these flags means a generator. */
export function namesGenerator({
  part,
  rtl,
  filelist,
  top,
  define,
  moves,
  maxCycles,
}: GeneratorFlags): boolean {
  return (
    part === 'generator' || [rtl, filelist, top, define, moves, maxCycles].some((flag) => flag !== undefined)
  );
}
