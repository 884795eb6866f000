/** Hands a user's Verilog to Yosys under names of our own, so that nothing they wrote is part of a script. */
import { posix } from 'node:path';
import { InputError } from '../../platform/errors.ts';

import { runYosys, YosysError, type YosysJob, type YosysOptions, type YosysResult } from './yosys.ts';

export interface VerilogSource {
  /**
   * Text by file name. `.v` and `.sv` files are read in this order, unless another includes them; the rest
   * are there to be included or to fill memories.
   */
  readonly files: Readonly<Record<string, string>>;
  readonly top: string;
  /** Large modules that it has several copies of. */
  readonly replicated?: readonly string[];
  readonly defines?: Readonly<Record<string, string>>;
}

export interface StagedVerilog {
  readonly files: Readonly<Record<string, string>>;
  /** Commands that read the files. The name of the top has been checked, and may follow in a script. */
  readonly script: readonly string[];
  /** Puts the user's file names back into something that Yosys said. */
  readonly restoreNames: (text: string) => string;
}

const IDENTIFIER = /^[A-Za-z_][\w$]*$/;
const DEFINES = 'defines.vh';
/** Comments are matched too, so that what looks like a string inside one is passed over. */
const FILE_NAME_OR_COMMENT = /\/\/.*|\/\*[^]*?\*\/|(`include\s*)?"((?:[^"\\\n]|\\.)*)"/g;

/** A file that a tool is told to read, as against one that is there to be included. */
export function isSourceFile(name: string): boolean {
  return /\.s?v$/i.test(name);
}

/** Whether a tool that sees the whole disk could read more than these texts as it builds them. */
export function mayReadOtherFiles({ files, defines = {} }: VerilogSource): boolean {
  return [...Object.values(files), ...Object.values(defines)].some((text) => /`include|\$readmem/.test(text));
}

function stagedName(index: number): string {
  return `staged${index}.v`;
}

function defineLine([name, value]: readonly [string, string]): string {
  if (!IDENTIFIER.test(name)) throw new InputError(`"${name}" cannot be the name of a Verilog macro.`);
  if (/[\r\n]|\\$/.test(value)) throw new InputError(`The value of the macro ${name} must be one line.`);
  return `\`define ${name} ${value}\n`;
}

/** Looks beside the file that names it, then where it says, then in every folder that has it. */
function findFile(paths: readonly string[], from: string, name: string): number {
  const wanted = posix.normalize(name);
  const places = [paths.indexOf(posix.join(posix.dirname(from), wanted)), paths.indexOf(wanted)];
  return places.find((index) => index >= 0) ?? paths.findIndex((path) => path.endsWith(`/${wanted}`));
}

/** Runs commands on a user's Verilog. What Yosys refuses there is an InputError in the user's file names. */
export async function runOnVerilog(
  { files, script, restoreNames }: StagedVerilog,
  job: Omit<YosysJob, 'files'>,
  options: YosysOptions,
): Promise<YosysResult> {
  try {
    return await runYosys({ ...job, files, script: [...script, ...job.script] }, options);
  } catch (error) {
    if (!(error instanceof YosysError)) throw error;
    // Yosys writes the name fifo as `\fifo'.
    throw new InputError(restoreNames(error.diagnostic.replace(/`\\?([^`'\s]+)'/g, '$1')));
  }
}

export function stageVerilog({ files, top, defines = {} }: VerilogSource): StagedVerilog {
  if (!IDENTIFIER.test(top)) throw new InputError(`"${top}" cannot be the name of a Verilog module.`);
  const names = Object.keys(files);
  const paths = names.map((name) => posix.normalize(name.replaceAll('\\', '/')));
  const included = new Set<number>();
  const relinked = (text: string, from: string): string =>
    text.replace(FILE_NAME_OR_COMMENT, (match, include: string | undefined, named: string | undefined) => {
      const target = named === undefined ? -1 : findFile(paths, from, named);
      if (target >= 0 && include) included.add(target);
      return target < 0 ? match : `${include ?? ''}"${stagedName(target)}"`;
    });
  const staged: Record<string, string> = {
    [DEFINES]: `${relinked(Object.entries(defines).map(defineLine).join(''), DEFINES)}\n`,
  };
  names.forEach((name, index) => {
    const text = files[name].replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    staged[stagedName(index)] = `${relinked(text, paths[index])}\n`;
  });
  const reads = names.flatMap((name, index) => {
    if (!isSourceFile(name) || included.has(index)) return [];
    return [`read_verilog -noblackbox ${/\.sv$/i.test(name) ? '-sv ' : ''}${stagedName(index)}`];
  });
  if (reads.length === 0) throw new InputError('There is no .v or .sv file to read.');
  return {
    files: staged,
    script: [`read_verilog ${DEFINES}`, ...reads],
    restoreNames: (text) =>
      text.replace(/staged(\d+)\.v/g, (match, index: string) => names[Number(index)] ?? match),
  };
}
