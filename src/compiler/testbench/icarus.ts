import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder } from '../../platform/cache.ts';
import type { VerilogSource } from '../toolchain/stageVerilog.ts';
import {
  compileVerilog,
  inScratchFolder,
  preprocessed,
  sourceArguments,
  versionOf,
  type Command,
} from './command.ts';

const HINT = 'Install Icarus Verilog (the package is called iverilog), or use the built-in simulator.';
const IMAGE = 'simulation.vvp';

/** Compiles a bench and what it instantiates, or finds them in the cache. */
export async function buildIcarus(sources: VerilogSource): Promise<Command> {
  const version = await versionOf('iverilog', '-V', HINT);
  const inputs = [version, sources, await preprocessed(sources, 'iverilog', ['-E', '-o', '-'])];
  const language = Object.keys(sources.files).some((name) => name.endsWith('.sv')) ? '-g2012' : '-g2005';
  const folder = await cachedFolder({ kind: 'icarus', code: import.meta.url, inputs }, (entry) =>
    inScratchFolder(sources.files, async (cwd) => {
      const args = [language, '-s', sources.top, '-o', IMAGE, ...sourceArguments(sources)];
      await compileVerilog('iverilog', args, { cwd, hint: HINT });
      copyFileSync(join(cwd, IMAGE), join(entry, IMAGE));
    }),
  );
  // With -n, a $stop ends the simulation instead of waiting at a prompt.
  return { simulator: 'Icarus', program: 'vvp', args: ['-n', join(folder, IMAGE)] };
}
