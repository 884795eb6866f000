/** The modules of a user's Verilog and the names that each mentions, found without a parser. */
import { InputError } from '../../../platform/errors.ts';
import type { VerilogFile } from './verilogFiles.ts';

export const IDENTIFIER = /[A-Za-z_][\w$]*/g;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"/g;
const MODULE = /\b(?:macro)?module\s+(?:(?:automatic|static)\s+)?([A-Za-z_][\w$]*)([\s\S]*?)\bendmodule\b/g;
const MACRO = /`define\b(?:.*\\\r?\n)*.*/g;

export interface ModuleOutline {
  readonly name: string;
  readonly file: VerilogFile;
  readonly words: ReadonlySet<string>;
  /** It stands under an `ifdef, so only the tool knows whether it is there. */
  readonly isConditional: boolean;
}

function codeOf({ text }: VerilogFile): string {
  return text.replace(COMMENT_OR_STRING, ' ');
}

export function outlinesOf(file: VerilogFile): ModuleOutline[] {
  const code = codeOf(file);
  let [depth, seen] = [0, 0];
  return [...code.matchAll(MODULE)].map(({ 1: name, 2: body, index }) => {
    for (const [directive] of code.slice(seen, index).matchAll(/`(?:ifn?def|endif)\b/g))
      depth += directive === '`endif' ? -1 : 1;
    seen = index;
    return { name, file, words: new Set(body.match(IDENTIFIER)), isConditional: depth > 0 };
  });
}

/** A tool that took one of the two might check the copy that the user did not mean. */
export function refuseDuplicates(modules: readonly ModuleOutline[]): void {
  const files = new Map<string, VerilogFile>();
  for (const { name, file } of modules.filter(({ isConditional }) => !isConditional)) {
    const first = files.get(name);
    files.set(name, file);
    if (!first) continue;
    const places = first === file ? file.path : `${first.path} and in ${file.path}`;
    throw new InputError(
      `The module ${name} is defined twice, in ${places}. Keep only the copy that is to be checked.`,
    );
  }
}

/** The files that define modules, none of which the top can reach, even through a macro. */
export function unusedFiles(
  modules: readonly ModuleOutline[],
  files: readonly VerilogFile[],
  roots: readonly string[],
): VerilogFile[] {
  const macros = files.flatMap((file) => codeOf(file).match(MACRO) ?? []);
  const reached = new Set([...roots, ...macros].join(' ').match(IDENTIFIER));
  for (const name of reached)
    for (const { words } of modules.filter((module) => module.name === name))
      for (const word of words) reached.add(word);
  return files.filter((file) => {
    const own = modules.filter((module) => module.file === file);
    return own.length > 0 && !own.some(({ name }) => reached.has(name));
  });
}
