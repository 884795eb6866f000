/** Reads a folder of Verilog as it stands, with a user's wrapper if there is one. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { VerilogSource } from '../../../compiler/toolchain/stageVerilog.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { EmittedFolder } from './emittedFolder.ts';
import { emptyFileList, readFileList, readText, type FileList } from './fileList.ts';
import {
  IDENTIFIER,
  type ModuleOutline,
  outlinesOf,
  refuseDuplicates,
  unusedFiles,
} from './moduleOutline.ts';
import { gatherVerilog, realPathOf, VERILOG_FILE, type VerilogFile } from './verilogFiles.ts';

export const FILE_LIST = 'files.f';
export const DESIGN_FILE = 'design.json';
export const SOURCE_MAP_FILE = 'source-map.json';

/** What a top module is known by. */
export interface TopKind {
  /** As in "the core's ports". */
  readonly owner: string;
  readonly ports: readonly string[];
  /** The caller checks a named top's ports, with their widths. */
  readonly isCheckedLater?: boolean;
}

export interface ReadRtlOptions {
  /** The core by default. */
  readonly kind?: TopKind;
  /** By default, the one module that has those ports and that nothing instantiates. */
  readonly top?: string;
  /** A list of more files to read, such as a wrapper's. It may name the folder's files too. */
  readonly filelist?: string;
  readonly defines?: Readonly<Record<string, string>>;
}

export interface SavedRtl extends VerilogSource {
  /** Of the files that make up the top module, with those that they include. */
  readonly paths: readonly string[];
  /** Verilog that a user may well take to be checked, and that is not. */
  readonly unchecked: readonly { readonly path: string; readonly cause: string }[];
  /** Every file that is read for it. */
  readonly inputs: readonly string[];
  /** What the names of the core's modules start with; null if no module is called `<prefix>_core`. */
  readonly prefix: string | null;
  /** The path of the folder's design.json, for `loadDesign` and `openDevice`; null if there is none. */
  readonly designFile: string | null;
  readonly sourceMapFile: string | null;
}

const CORE: TopKind = {
  owner: 'the core',
  ports: [
    'clk',
    'rst',
    ...['s_axis', 'm_axis'].flatMap((port) => [`${port}_tdata`, `${port}_tvalid`, `${port}_tready`]),
  ],
};

/** With no folder, `options.filelist` names all the files. */
export function readRtl(folder: string | undefined, options: ReadRtlOptions = {}): SavedRtl {
  const { kind = CORE } = options;
  const list = emptyFileList();
  if (options.filelist !== undefined) readFileList(options.filelist, list);
  const inFolder = folder === undefined ? [] : addFolder(folder, list);
  const { sources, headers, defines } = gatherVerilog({
    ...list,
    defines: { ...list.defines, ...options.defines },
  });
  const badName = Object.keys(defines).find((name) => name.match(IDENTIFIER)?.[0] !== name);
  if (badName !== undefined) throw new InputError(`"${badName}" cannot be the name of a Verilog macro.`);
  const files = [...sources, ...headers];
  const modules = files.flatMap(outlinesOf);
  refuseDuplicates(modules.filter(({ file }) => sources.includes(file)));
  const top = options.top ?? findTop(modules, folder ?? options.filelist, kind);
  checkTop(top, modules, kind);

  const pathsOf = (some: readonly VerilogFile[]): string[] => [
    ...new Set(some.flatMap(({ path, included }) => [path, ...included])),
  ];
  const unused = unusedFiles(modules, files, [top, ...Object.values(defines)]);
  const read = new Set(pathsOf(files).map(realPathOf));
  const emitted = folder === undefined ? undefined : new EmittedFolder(folder);
  // Our own test bench is the one file that we write and do not list.
  const unlisted = inFolder.filter(
    (path) => !read.has(realPathOf(path)) && !emitted?.isAsWritten(basename(path)),
  );
  const beside = (name: string): string[] => (folder === undefined ? [] : [join(folder, name)]);
  const saved = (name: string): string | null => beside(name).find((path) => existsSync(path)) ?? null;
  return {
    top,
    files: Object.fromEntries(files.map(({ name, text }) => [name, text])),
    defines,
    paths: pathsOf(files.filter((file) => !unused.includes(file))),
    unchecked: [
      ...unlisted.map((path) => ({ path, cause: `${FILE_LIST} does not list it` })),
      ...unused.map(({ path }) => ({ path, cause: `${top} uses none of its modules` })),
    ],
    inputs: [...read, ...list.lists, ...[DESIGN_FILE, SOURCE_MAP_FILE].flatMap(beside)],
    prefix:
      withPorts(modules, CORE)
        .findLast((name) => name.endsWith('_core'))
        ?.replace(/_core$/, '') ?? null,
    designFile: saved(DESIGN_FILE),
    sourceMapFile: saved(SOURCE_MAP_FILE),
  };
}

/** Adds the folder's list, or with none all its Verilog files. Gives those files. */
function addFolder(folder: string, list: FileList): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).sort();
  } catch (error) {
    const isFile = (error as NodeJS.ErrnoException).code === 'ENOTDIR';
    const cause = isFile ? 'it is not a folder' : describeSystemError(error);
    throw new InputError(`Cannot read Verilog from ${folder}: ${cause}.`, { cause: error });
  }
  const paths = names.filter((name) => VERILOG_FILE.test(name)).map((name) => join(folder, name));
  if (names.includes(FILE_LIST)) readFileList(join(folder, FILE_LIST), list);
  else list.paths.push(...packagesFirst(paths));
  if (list.paths.length > 0) return paths;
  const inner = names.find((name) => existsSync(join(folder, name, FILE_LIST)));
  const advice = inner ? `Did you mean ${join(folder, inner)}?` : 'Write some with "cassius emit".';
  throw new InputError(`There is no Verilog in ${folder}. ${advice}`);
}

/** A package must be read before its users. */
function packagesFirst(paths: readonly string[]): string[] {
  const packages = paths.filter((path) => /\.sv$/i.test(path) && /^\s*package\s/m.test(readText(path)));
  return [...new Set([...packages, ...paths])];
}

type Modules = readonly ModuleOutline[];

function withPorts(modules: Modules, { ports }: TopKind): string[] {
  const fitting = modules.filter(({ words }) => ports.every((port) => words.has(port)));
  return [...new Set(fitting.map(({ name }) => name))];
}

function findTop(modules: Modules, place: string | undefined, kind: TopKind): string {
  const isUsed = (name: string): boolean =>
    modules.some((user) => user.name !== name && user.words.has(name));
  const tops = withPorts(modules, kind).filter((name) => !isUsed(name));
  if (tops.length === 1) return tops[0];
  throw new InputError(
    tops.length === 0
      ? `No top module in ${place} has ${kind.owner}'s ports (${kind.ports.join(', ')}). Name one with --top.`
      : `The top module could be ${tops.join(' or ')}. Name it with --top.`,
  );
}

function checkTop(top: string, modules: Modules, kind: TopKind): void {
  const words = modules.findLast(({ name }) => name === top)?.words;
  if (!words) {
    const known = withPorts(modules, kind).join(', ') || 'none';
    throw new InputError(`The Verilog has no module "${top}". Modules with ${kind.owner}'s ports: ${known}.`);
  }
  const missing = kind.ports.filter((port) => !words.has(port));
  if (missing.length > 0 && !kind.isCheckedLater)
    throw new InputError(`The top module ${top} lacks the ports ${missing.join(', ')}.`);
}
