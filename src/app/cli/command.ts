/** What a command declares, and the flags that commands share. Nothing heavy is imported, so help is instant. */
import { InvalidArgumentError, Option } from 'commander';
import type { DeviceName } from '../../host/device/openDevice.ts';
import { DEFAULT_BAUD } from '../../machine/protocol/baud.ts';
import type { Outputs } from '../../platform/outputs.ts';
import type { Terminal } from './output/terminal.ts';

/** `failed` is a check that failed; anything worse is thrown. */
export type Outcome = 'passed' | 'failed';

export interface CommandDefinition<Options> {
  readonly name: string;
  /** A word that must follow the name. */
  readonly verb?: string;
  /** For the list of commands. */
  readonly summary: string;
  readonly description: string;
  /** The help of its file arguments, if it takes any. */
  readonly files?: string;
  options(): Option[];
  /** Each without the leading `cassius`. */
  readonly examples: readonly string[];
  load(): Promise<{
    readonly run: (options: Options, terminal: Terminal, outputs: Outputs) => Promise<Outcome>;
  }>;
  /**
   * Takes back an earlier run's verdict, as a run starts and again if it ends in an error. It gets the bare arguments,
   * since they may be what is wrong.
   */
  retract?(args: readonly string[], cause: string): Promise<void>;
}

/** A flag that names a file or a folder to write. A command that has one gets `--force` too. */
export class OutputOption extends Option {
  constructor(flags: string, description: string) {
    super(flags, description);
    this.argParser(nonEmpty);
  }
}

/** A parser for a flag's value. `1_000`, `1,000` and `1e3` are all a thousand. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/i.test(text) ? Number(text.replace(/[,_]/g, '')) : NaN;
    if (value >= least && value <= most) return value;
    const hasTop = most < Number.MAX_SAFE_INTEGER || value > most;
    throw new InvalidArgumentError(
      `It must be a whole number from ${least} ${hasTop ? `to ${most}` : 'up'}.`,
    );
  };
}

/** An unset shell variable must not quietly mean the default, or the current folder. */
export function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

/** A parser for a flag that may be given more than once. */
export function repeatable(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, nonEmpty(text)];
}

export interface GlobalOptions {
  readonly design?: string;
  readonly threads?: number;
  readonly json?: boolean;
  /** The flags that have their value only by default. */
  readonly defaulted?: readonly string[];
}

export function globalOptions(): Option[] {
  return [
    new Option('--design <name|file>', 'a preset, or a .json, .ts or .js file (default: brutus)').argParser(
      nonEmpty,
    ),
    new Option('--threads <n>', 'worker threads (default: one a core, but 1 for the engine)').argParser(
      wholeNumber(1),
    ),
    new Option('--json', 'print one JSON object, and nothing else, on standard output'),
  ];
}

export const STANDARD_INPUT = '-';

export interface ReadingOptions {
  readonly strict?: boolean;
}

export function strictOption(): Option {
  return new Option('--strict', 'refuse a file with a game or a position that would be skipped');
}

export interface PositionOptions extends ReadingOptions {
  readonly files: readonly string[];
  readonly fen?: readonly string[];
  readonly first?: number;
}

export function positionFiles(fallback: string = 'the start position'): string {
  return `FEN, EPD, PGN or CSV files, plain, gzip or zstd; - is standard input (default: ${fallback})`;
}

export function positionOptions(): Option[] {
  return [
    new Option('--fen <fen>', 'a position, in quotes; may be repeated').argParser(repeatable),
    new Option('--first <n>', 'take only the first n positions').argParser(wholeNumber(1)),
    strictOption(),
  ];
}

export interface DeviceOptions extends GlobalOptions {
  readonly device: DeviceName;
  readonly lanes?: '1' | '128';
  readonly baud?: number;
}

export function deviceOptions(fallback: DeviceName | null = 'sim'): Option[] {
  return [
    new Option('--device <name>', 'what does the work: model, sim, verilator, icarus or serial:PATH')
      .default(fallback ?? undefined)
      .argParser(nonEmpty),
    new Option('--lanes <n>', 'positions that sim runs at once; by default the work decides').choices([
      '1',
      '128',
    ]),
    new Option('--baud <n>', `the rate of a serial port (default: ${DEFAULT_BAUD})`).argParser(
      wholeNumber(1),
    ),
  ];
}

export function megahertz(text: string): number {
  const value = Number(/^(\d+(?:\.\d+)?) ?(?:MHz)?$/i.exec(text)?.[1]);
  if (value > 0) return value;
  throw new InvalidArgumentError('It must be a frequency in MHz, such as 24 or 25.5.');
}

export function depthOption(description: string): Option {
  return new Option('--depth <n>', description).argParser(wholeNumber(0));
}

export function nodesOption(): Option {
  return new Option('--nodes <n>', 'stop each search after n nodes').argParser(wholeNumber(1));
}

export const LABELLED_FILES =
  'PGN files, EPD files with results (c9) or scores (ce), or .positions files from train; - is standard input';

export function labellerOptions(description: string): Option[] {
  return [
    new Option('--engine <command>', description).argParser(nonEmpty),
    new Option('--engine-option <name=value>', 'an option of that engine; may be repeated').argParser(
      repeatable,
    ),
    new Option('--depth <n>', 'how deep the engine searches').argParser(wholeNumber(1)),
    nodesOption(),
  ];
}
