/** The entry point `cassius/hdl`: the DSL and its simulators. Whatever it exports is a promise for good. */
import { elaborate as buildNetlist, type ModuleDefinition } from './compiler/hdl/index.ts';

export * from './compiler/hdl/index.ts';
export { stack } from './compiler/hdl/parts/stack.ts';
export { simulate, type SimulateOptions } from './compiler/testbench/simulate.ts';
export type { Simulation } from './compiler/testbench/simulation.ts';
export { toVerilog } from './app/library/toVerilog.ts';

/** Builds and checks a circuit, and throws one `HdlError` with every mistake. The netlist stays private. */
export function elaborate(definition: ModuleDefinition): void {
  buildNetlist(definition);
}
