import { cached } from '../../platform/cache.ts';
import { InputError } from '../../platform/errors.ts';
import type { Netlist } from '../hdl/netlist.ts';
import { CircuitError } from '../simulator/circuitError.ts';
import { flatten } from '../simulator/flatten.ts';
import { checkForLoops } from '../simulator/graph/evaluationOrder.ts';
import { readDesign } from './reader/readDesign.ts';
import { runOnVerilog, stageVerilog, type VerilogSource } from './stageVerilog.ts';
import { type YosysOptions, yosysVersion } from './yosys.ts';
import type { JsonDesign } from './yosysJson.ts';

export type { VerilogSource } from './stageVerilog.ts';

/**
 * Reads synthesizable Verilog into a netlist with its hierarchy, memories and signal names. Unknown and
 * undriven bits read as zero. Yosys only parses and elaborates; the simulator does its own optimising.
 */
export async function readVerilog(source: VerilogSource, options: YosysOptions = {}): Promise<Netlist> {
  const staged = stageVerilog(source);
  const key = { kind: 'netlist', code: import.meta.url, inputs: [source, await yosysVersion(options)] };
  return cached(key, async () => {
    const script = [`hierarchy -check -top ${source.top}`, 'proc -noopt', 'write_json'];
    const { stdout } = await runOnVerilog(staged, { script }, options);
    const netlist = readDesign(JSON.parse(stdout) as JsonDesign, source.top, staged.restoreNames);
    if (!netlist.modules.some(({ blackBox }) => blackBox))
      blamingInput(() => checkForLoops(flatten(netlist)));
    return netlist;
  });
}

/** Runs a step of the simulator's compiler on a user's circuit, whose faults are then the user's to mend. */
export function blamingInput<T>(step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof CircuitError ? new InputError(error.message, { cause: error }) : error;
  }
}
