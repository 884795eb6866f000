/** The entry point `cassius/hdl`: the DSL and its simulators. Whatever it exports is a promise for good. */
export * from './compiler/hdl/index.ts';
export { stack } from './compiler/hdl/parts/stack.ts';
export { simulate, type SimulateOptions } from './compiler/testbench/simulate.ts';
export type { Simulation } from './compiler/testbench/simulation.ts';
export { toVerilog } from './app/library/toVerilog.ts';
