import type { VerilogSource } from '../../../compiler/toolchain/stageVerilog.ts';
import { InputError } from '../../../platform/errors.ts';

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

/**
 * The files that one module needs: its own, those of the modules that it names, and those that define macros.
 * The rest would only take time to read, and an edit to them would cost the cached proof.
 */
export function sourcesOf({ files, defines }: VerilogSource, top: string): VerilogSource {
  const parsed = Object.entries(files).map(([name, text]) => {
    const code = text.replace(COMMENT, ' ');
    const modules = [...code.matchAll(/\bmodule\s+([\w$]+)/g)].map(([, module]) => module);
    const isShared = modules.length === 0 || code.includes('`define');
    return { name, modules, isShared, words: new Set(code.match(/[\w$]+/g)) };
  });
  const needed = new Set(parsed.filter(({ modules }) => modules.includes(top)));
  if (needed.size === 0) {
    throw new InputError(
      `The Verilog has no module ${top}. Is it this design's? Name the right one with --design.`,
    );
  }
  for (const { words } of needed) {
    for (const file of parsed) {
      if (file.isShared || file.modules.some((module) => words.has(module))) needed.add(file);
    }
  }
  const kept = parsed.filter((file) => needed.has(file));
  return { top, defines, files: Object.fromEntries(kept.map(({ name }) => [name, files[name]])) };
}
