/** A user's Verilog files, gathered with all that they include, so that a tool needs nothing else from the disk. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isFile } from '../../../platform/files.ts';
import { type FileList, readText } from './fileList.ts';

export interface VerilogFile {
  /** As the user would find it. */
  readonly path: string;
  /** As the tools get it: no other file has it, and it needs no quotes. */
  readonly name: string;
  /** With the files that it includes pasted in. */
  readonly text: string;
  readonly included: readonly string[];
}

export interface GatheredVerilog {
  readonly sources: readonly VerilogFile[];
  /** Files that a macro may name in an `include. The tool works out which, and finds each under its new name. */
  readonly headers: readonly VerilogFile[];
  readonly defines: Readonly<Record<string, string>>;
}

export const VERILOG_FILE = /\.s?v$/i;
/** Comments and strings are matched too, so that what looks like a directive inside one is passed over. */
const DIRECTIVE =
  /\/\/.*|\/\*[^]*?\*\/|`include\s*"([^"\n]+)"|(`define\s+\w+\s+)"([^"\n]+)"|"(?:\\.|[^"\\\n])*"/g;
const HEADER_FILE = /\.(s?vh?|svi|h|inc|def)$/i;

export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

export function gatherVerilog({ paths, includeFolders, defines }: FileList): GatheredVerilog {
  const names = new Set<string>();
  const headers = new Map<string, VerilogFile>();

  const nameFor = (path: string, extension: string): string => {
    let name = basename(path).replace(/[^\w.]/g, '_') + extension;
    while (names.has(name)) name = `_${name}`;
    names.add(name);
    return name;
  };
  const find = (name: string, from: string): string | undefined =>
    (isAbsolute(name) ? [name] : [from, ...includeFolders, '.'].map((folder) => join(folder, name))).find(
      isFile,
    );

  /** A macro's text, with the name of a header changed to the one that the tools will find. */
  const relinked = (name: string, folders: readonly string[]): string => {
    const path = HEADER_FILE.test(name)
      ? folders.map((folder) => find(name, folder)).find(Boolean)
      : undefined;
    if (path === undefined) return name;
    const known = headers.get(realPathOf(path));
    if (known) return known.name;
    const header = { path, name: nameFor(path, '.vh'), text: '', included: [] };
    // It is entered before it is read, since it may name itself.
    headers.set(realPathOf(path), header);
    headers.set(realPathOf(path), read(path, header.name));
    return header.name;
  };

  function read(path: string, name: string): VerilogFile {
    const included: string[] = [];
    const paste = (file: string, within: readonly string[]): string => {
      if (within.includes(realPathOf(file))) return '';
      return readText(file).replace(DIRECTIVE, (match, include?: string, define?: string, value?: string) => {
        if (value !== undefined)
          return `${define}"${relinked(value, [dirname(file), ...paths.map(dirname)])}"`;
        const found = include === undefined ? undefined : find(include, dirname(file));
        // One that is not found is left to the tool, which may not need it.
        if (found === undefined) return match;
        included.push(found);
        return `${paste(found, [...within, realPathOf(file)])}\n`;
      });
    };
    return { path, name, text: paste(path, []), included };
  }

  const distinct = new Map(paths.map((path) => [realPathOf(path), path]));
  const sources = [...distinct.values()].map((path) =>
    read(path, nameFor(path, /\.s?v$/.test(path) ? '' : '.v')),
  );
  const macros = Object.entries(defines).map(([name, value]): [string, string] => [
    name,
    value.replace(/(?<=^").+(?="$)/, (named) => relinked(named, paths.map(dirname))),
  ]);
  return { sources, headers: [...headers.values()], defines: Object.fromEntries(macros) };
}
