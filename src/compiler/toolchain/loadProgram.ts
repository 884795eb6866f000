import { cached } from '../../platform/cache.ts';
import { type CompileOptions, compileNetlist, type Program } from '../simulator/compile.ts';
import { blamingInput, readVerilog, type VerilogSource } from './readVerilog.ts';
import { type YosysOptions, yosysVersion } from './yosys.ts';

/** Verilog as a program for the built-in simulator, cached by content. */
export async function programFromVerilog(
  source: VerilogSource,
  options: CompileOptions & YosysOptions = {},
): Promise<Program> {
  const { lanes = 1, observe = 'ports', rehearsal } = options;
  const inputs = [source, lanes, observe, rehearsal ?? null, await yosysVersion(options)];
  return cached({ kind: 'program', code: import.meta.url, inputs }, async () => {
    const netlist = await readVerilog(source, options);
    return blamingInput(() => compileNetlist(netlist, { lanes, observe, rehearsal }));
  });
}
