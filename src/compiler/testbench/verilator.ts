/** Builds Verilog and a C++ harness into a program. The program and Verilator's runtime are cached apart. */
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { cached, cachedFolder } from '../../platform/cache.ts';
import { ToolError } from '../../platform/errors.ts';
import { runProgram } from '../../platform/processes.ts';
import type { VerilogSource } from '../toolchain/stageVerilog.ts';
import {
  compileVerilog,
  inScratchFolder,
  preprocessed,
  readHarness,
  sourceArguments,
  versionOf,
  type Command,
} from './command.ts';

export interface VerilatorBuild {
  readonly sources: VerilogSource;
  /** A file in sim/. It knows the model as `Vtop`, whatever the top module is called. */
  readonly harness: string;
  readonly goal: keyof typeof GOALS;
  /** Called unless the program is in the cache. */
  readonly onBuild?: () => void;
}

const HINT = 'Install Verilator 5.006 or later, with make and a C++ compiler, or use the built-in simulator.';
const OLDEST_VERSION = 5.006;
const MODEL = 'Vtop';

const COMMON_OPTIONS = [
  ...['--cc', '--exe', '--prefix', MODEL, '--Mdir', '.', '--no-MMD', '--no-timing', '--x-initial', 'unique'],
  ...['-Wno-fatal', '-Wno-lint', '-Wno-style'],
  // Of two modules with one name it would take the first, with only a warning.
  '-Werror-MODDUP',
];

const TUNING = process.arch === 'x64' ? ' -march=native' : '';

const GOALS = {
  fastRun: {
    verilator: ['-O3', '--x-assign', 'fast', '--noassert', '--output-split', '20000'],
    make: [`OPT_FAST=-O2 -fno-stack-protector${TUNING}`],
  },
  fastBuild: { verilator: ['--output-split', '0'], make: ['OPT_FAST=-O0'] },
};

/** Only Verilator's makefile knows which objects make up its runtime. */
const RUNTIME_MAKEFILE = { 'runtime.mk': `include ${MODEL}.mk\nruntime: $(VK_GLOBAL_OBJS)\n` };
const RUNTIME_OBJECT = /^verilated.*\.o$/;

async function verilatorVersion(): Promise<string> {
  const version = await versionOf('verilator', '--version', HINT);
  const number = Number(/\d+\.\d+/.exec(version)?.[0]);
  if (number < OLDEST_VERSION) throw new ToolError(`Verilator ${number} is too old. ${HINT}`);
  return version;
}

async function make(cwd: string, args: readonly string[]): Promise<void> {
  // The makefile refuses a folder with a blank in its name, though it never uses that name.
  const settings = ['CURDIR=.', 'OPT_GLOBAL=-O0', `-j${availableParallelism()}`];
  await runProgram('make', ['-f', 'runtime.mk', ...settings, ...args], { cwd, hint: HINT });
}

function copyRuntime(from: string, to: string): string[] {
  const objects = readdirSync(from).filter((name) => RUNTIME_OBJECT.test(name));
  for (const name of objects) copyFileSync(join(from, name), join(to, name));
  return objects;
}

/** Puts the runtime's objects in a build folder, and gives the options that tell make to leave them alone. */
async function provideRuntime(cwd: string, version: string): Promise<string[]> {
  const key = { kind: 'verilator-runtime', code: import.meta.url, inputs: [version, process.arch] };
  const folder = await cachedFolder(key, async (entry) => {
    await make(cwd, ['runtime']);
    copyRuntime(cwd, entry);
  });
  return copyRuntime(folder, cwd).flatMap((name) => ['-o', name]);
}

export async function buildVerilator({ sources, harness, goal, onBuild }: VerilatorBuild): Promise<Command> {
  const version = await verilatorVersion();
  const files = { ...sources.files, ...RUNTIME_MAKEFILE, [harness]: readHarness(harness) };
  const read = await preprocessed(sources, 'verilator', ['-E', '-P']);
  const inputs = [
    version,
    goal,
    sources.top,
    sources.defines,
    files,
    read,
    process.arch,
    cpus().at(0)?.model,
  ];
  const folder = await cachedFolder({ kind: 'verilator', code: import.meta.url, inputs }, (entry) =>
    inScratchFolder(files, async (cwd) => {
      onBuild?.();
      const options = [...COMMON_OPTIONS, ...GOALS[goal].verilator, '--top-module', sources.top];
      await compileVerilog('verilator', [...options, ...sourceArguments(sources), harness], { cwd });
      await make(cwd, [...(await provideRuntime(cwd, version)), ...GOALS[goal].make, MODEL]);
      copyFileSync(join(cwd, MODEL), join(entry, MODEL));
    }),
  );
  return { simulator: 'Verilator', program: join(folder, MODEL), args: [] };
}

/** The C++ header that Verilator makes of the top module. */
export async function verilatedHeader(sources: VerilogSource): Promise<string> {
  const inputs = [await verilatorVersion(), sources, await preprocessed(sources, 'verilator', ['-E', '-P'])];
  return cached({ kind: 'verilator-header', code: import.meta.url, inputs }, () =>
    inScratchFolder(sources.files, async (cwd) => {
      const options = [...COMMON_OPTIONS, '--top-module', sources.top];
      await compileVerilog('verilator', [...options, ...sourceArguments(sources)], { cwd });
      return readFileSync(join(cwd, `${MODEL}.h`), 'utf8');
    }),
  );
}
