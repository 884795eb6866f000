/** Reads a folder of Verilog as it stands, with a user's wrapper if there is one. */
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { VerilogSource } from '../../../compiler/toolchain/stageVerilog.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { emptyFileList, readFileList, readText, type FileList } from './fileList.ts';

export const FILE_LIST = 'files.f';
export const DESIGN_FILE = 'design.json';
export const SOURCE_MAP_FILE = 'source-map.json';

export interface ReadRtlOptions {
  /** By default, the one module that has the core's ports and that nothing instantiates. */
  readonly top?: string;
  /** A list of more files to read, such as a wrapper's. It may name the folder's files too. */
  readonly filelist?: string;
  readonly defines?: Readonly<Record<string, string>>;
}

export interface SavedRtl extends VerilogSource {
  /** What the names of the core's modules start with; null if no module is called `<prefix>_core`. */
  readonly prefix: string | null;
  /** The path of the folder's design.json, for `loadDesign` and `openDevice`; null if there is none. */
  readonly designFile: string | null;
  readonly sourceMapFile: string | null;
}

const CORE_PORTS = ['clk', 'rst'].concat(
  ['s_axis', 'm_axis'].flatMap((port) => [`${port}_tdata`, `${port}_tvalid`, `${port}_tready`]),
);
const VERILOG_FILE = /\.s?v$/;
const IDENTIFIER = /[A-Za-z_][\w$]*/g;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"/g;

export function readRtl(folder: string, options: ReadRtlOptions = {}): SavedRtl {
  const list = emptyFileList();
  if (options.filelist !== undefined) readFileList(options.filelist, list);
  addFolder(folder, list);
  const files = readFiles(list);
  const defines = { ...list.defines, ...options.defines };
  const badName = Object.keys(defines).find((name) => name.match(IDENTIFIER)?.[0] !== name);
  if (badName !== undefined) throw new InputError(`"${badName}" cannot be the name of a Verilog macro.`);
  const modules = modulesOf(Object.values(files));
  const top = options.top ?? findTop(modules, folder);
  checkTop(top, modules);
  const core = coreLike(modules).findLast((name) => name.endsWith('_core'));
  const saved = (name: string): string | null => (existsSync(join(folder, name)) ? join(folder, name) : null);
  return {
    top,
    files,
    defines,
    prefix: core?.replace(/_core$/, '') ?? null,
    designFile: saved(DESIGN_FILE),
    sourceMapFile: saved(SOURCE_MAP_FILE),
  };
}

function addFolder(folder: string, list: FileList): void {
  let names: string[];
  try {
    names = readdirSync(folder).sort();
  } catch (error) {
    const isFile = (error as NodeJS.ErrnoException).code === 'ENOTDIR';
    const cause = isFile ? 'it is not a folder' : describeSystemError(error);
    throw new InputError(`Cannot read Verilog from ${folder}: ${cause}.`, { cause: error });
  }
  if (names.includes(FILE_LIST)) readFileList(join(folder, FILE_LIST), list);
  else list.paths.push(...names.filter((name) => VERILOG_FILE.test(name)).map((name) => join(folder, name)));
  if (list.paths.length > 0) return;
  const inner = names.find((name) => existsSync(join(folder, name, FILE_LIST)));
  const advice = inner ? `Did you mean ${join(folder, inner)}?` : 'Write some with "cassius emit".';
  throw new InputError(`There is no Verilog in ${folder}. ${advice}`);
}

/** Each file once, under a name that no other has and that any tool can take. */
function readFiles({ paths, includeFolders }: FileList): Record<string, string> {
  const files = new Map<string, string>();
  const realPaths = paths.map((path) => (existsSync(path) ? realpathSync(path) : path));
  for (const path of new Set(realPaths)) {
    let name = basename(path).replace(/[^\w.]/g, '_');
    if (!VERILOG_FILE.test(name)) name += '.v';
    while (files.has(name)) name = `_${name}`;
    files.set(name, withIncludes(path, includeFolders, []));
  }
  return Object.fromEntries(files);
}

/** Pastes included files in, so that the texts stand alone. One that is not found is left to the simulator. */
function withIncludes(path: string, folders: readonly string[], within: readonly string[]): string {
  if (within.includes(resolve(path))) return '';
  return readText(path).replace(/^[ \t]*`include\s*"([^"\n]+)"/gm, (directive: string, name: string) => {
    const found = [dirname(path), ...folders, '.'].map((from) => resolve(from, name)).find(existsSync);
    return found ? withIncludes(found, folders, [...within, resolve(path)]) : directive;
  });
}

/** The identifiers that each module mentions, by the module's name. */
type Modules = ReadonlyMap<string, ReadonlySet<string>>;

function modulesOf(texts: readonly string[]): Modules {
  const code = texts.join('\n').replace(COMMENT_OR_STRING, ' ');
  const matches = [...code.matchAll(/\bmodule\s+([A-Za-z_][\w$]*)([\s\S]*?)\bendmodule\b/g)];
  return new Map(matches.map(([, name, body]) => [name, new Set(body.match(IDENTIFIER))]));
}

function coreLike(modules: Modules): string[] {
  return [...modules]
    .filter(([, words]) => CORE_PORTS.every((port) => words.has(port)))
    .map(([name]) => name);
}

function findTop(modules: Modules, folder: string): string {
  const isUsed = (name: string): boolean =>
    [...modules].some(([user, words]) => user !== name && words.has(name));
  const tops = coreLike(modules).filter((name) => !isUsed(name));
  if (tops.length === 1) return tops[0];
  throw new InputError(
    tops.length === 0
      ? `No top module in ${folder} has the core's ports (${CORE_PORTS.join(', ')}). Name one with --top.`
      : `The top module could be ${tops.join(' or ')}. Name it with --top.`,
  );
}

function checkTop(top: string, modules: Modules): void {
  const words = modules.get(top);
  if (!words) {
    const known = coreLike(modules).join(', ') || 'none';
    throw new InputError(`The Verilog has no module "${top}". Modules with the core's ports: ${known}.`);
  }
  const missing = CORE_PORTS.filter((port) => !words.has(port));
  if (missing.length > 0)
    throw new InputError(`The top module ${top} lacks the ports ${missing.join(', ')}.`);
}
