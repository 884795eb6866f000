/** What the builds for Verilator and Icarus share. */
import { readFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { InputError, ToolError } from '../../platform/errors.ts';
import { packageRoot, removeQuietly, temporaryFolder, writeWholeFiles } from '../../platform/files.ts';
import { runProgram, type RunningProgram, type RunOptions } from '../../platform/processes.ts';
import { isSourceFile, mayReadOtherFiles, type VerilogSource } from '../toolchain/stageVerilog.ts';

/** How to start a simulation that has been built. */
export interface Command {
  /** The simulator's name, for messages. */
  readonly simulator: string;
  readonly program: string;
  readonly args: readonly string[];
}

const QUOTED_LINES = 20;

/** A harness or a bench from the package's sim/ folder. */
export function readHarness(name: string): string {
  return readFileSync(join(packageRoot, 'sim', name), 'utf8');
}

/** Both simulators spell these alike. The folder in each path keeps a name from passing for an option. */
export function sourceArguments({ files, defines = {} }: VerilogSource): string[] {
  return [
    ...Object.entries(defines).map(([name, value]) => `-D${name}=${value}`),
    ...Object.keys(files)
      .filter(isSourceFile)
      .map((name) => `./${name}`),
  ];
}

/** Tools get only relative paths, in a folder of their own, so blanks in ours never reach them. */
export async function inScratchFolder<T>(
  files: Readonly<Record<string, string>>,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = temporaryFolder();
  try {
    writeWholeFiles(folder, files);
    return await work(folder);
  } finally {
    removeQuietly(folder);
  }
}

/** Runs a simulator's compiler, whose failure is the fault of the Verilog, and gives what it prints. */
export async function compileVerilog(program: string, args: string[], options: RunOptions): Promise<string> {
  const { status, stdout, stderr } = await runProgram(program, args, { ...options, allowFailure: true });
  if (status === 0) return stdout;
  if (status === null) throw new ToolError(`${program} was killed, perhaps for want of memory.`);
  const firstLines = (stderr.trim() || stdout.trim()).split('\n').slice(0, QUOTED_LINES);
  throw new InputError([`${program} cannot compile the Verilog:`, ...firstLines].join('\n'));
}

/**
 * For a build's key: the text that the tool's own preprocessor makes, and so all that it reads, however a file is
 * named. Null where there is nothing to read but the sources.
 */
export async function preprocessed(
  sources: VerilogSource,
  program: string,
  flags: readonly string[],
): Promise<string | null> {
  if (!mayReadOtherFiles(sources)) return null;
  return inScratchFolder(sources.files, (cwd) =>
    compileVerilog(program, [...flags, ...sourceArguments(sources)], { cwd }),
  );
}

const versions = new Map<string, string>();

/** The first line of a program's account of itself, for cache keys. */
export async function versionOf(program: string, flag: string, hint: string): Promise<string> {
  const key = `${program} on ${process.env.PATH}`;
  const version = versions.get(key) ?? (await runProgram(program, [flag], { hint })).stdout.split('\n')[0];
  versions.set(key, version);
  return version;
}

/** A simulation that is idle, and that nobody closes, must not keep Node from leaving. */
export function keepNodeAlive({ child }: RunningProgram, alive: boolean): void {
  const pipes = child.stdio.filter((stream) => stream instanceof Socket);
  for (const handle of [child, ...pipes]) handle[alive ? 'ref' : 'unref']();
}
