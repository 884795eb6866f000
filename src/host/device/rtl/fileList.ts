/** File lists as Verilog tools read them: file names, `+define+`, `+incdir+`, `-D`, `-I`, `-v`, `-f` and `-F`. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';

export interface FileList {
  /** The lists themselves. */
  readonly lists: string[];
  readonly paths: string[];
  readonly includeFolders: string[];
  readonly defines: Record<string, string>;
}

export function emptyFileList(): FileList {
  return { lists: [], paths: [], includeFolders: [], defines: {} };
}

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${describeSystemError(error)}.`, { cause: error });
  }
}

/** Tools differ on whether a path starts from the list or from the working folder, so both are tried. */
function locate(name: string, listPath: string): string | undefined {
  const besideList = isAbsolute(name) ? name : join(dirname(listPath), name);
  return [besideList, name].find((path) => existsSync(path));
}

function wordsOf(line: string, listPath: string): string[] {
  const text = line
    .replace(/(^|\s)(\/\/|#).*/, '')
    .replace(
      /\$(?:\{(\w+)\}|\((\w+)\)|(\w+))/g,
      (whole: string) => process.env[whole.replace(/\W/g, '')] ?? whole,
    )
    .trim();
  if (text !== '' && locate(text, listPath)) return [text];
  return (text.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

function addDefine(list: FileList, text: string): void {
  const [name, ...value] = text.split('=');
  list.defines[name] = value.length > 0 ? value.join('=') : '1';
}

/** Adds what the list at `path` names to `list`. `within` holds the lists that led here. */
export function readFileList(path: string, list: FileList, within: readonly string[] = []): void {
  if (within.includes(resolve(path))) throw new InputError(`${path}: the file list includes itself.`);
  list.lists.push(path);
  for (const [index, line] of readText(path)
    .split(/\r\n?|\n/)
    .entries()) {
    const refuse = (cause: string): never => {
      throw new InputError(`${path}:${index + 1}: ${cause}.`);
    };
    const find = (name: string = refuse('a file name is missing')): string =>
      locate(name, path) ?? refuse(`there is no ${name}`);
    const words = wordsOf(line, path);
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      const values = word.split('+').slice(2).filter(Boolean);
      if (word === '-f' || word === '-F') readFileList(find(words.shift()), list, [...within, resolve(path)]);
      else if (word === '-v') list.paths.push(find(words.shift()));
      else if (word.startsWith('+define+')) values.forEach((value) => addDefine(list, value));
      else if (word.startsWith('+incdir+')) list.includeFolders.push(...values.map((value) => find(value)));
      else if (word.startsWith('-D')) addDefine(list, word.slice(2));
      else if (word.startsWith('-I')) list.includeFolders.push(find(word.slice(2)));
      else if (/^[-+]/.test(word)) refuse(`${word} is not supported; list files, +define+, +incdir+ and -f`);
      else list.paths.push(find(word));
    }
  }
}
