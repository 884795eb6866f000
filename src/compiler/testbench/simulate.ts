import { elaborate } from '../hdl/elaborate.ts';
import type { ModuleDefinition } from '../hdl/module.ts';
import type { Netlist } from '../hdl/netlist.ts';
import type { Fields } from '../hdl/struct.ts';
import { compileNetlist, type Program } from '../simulator/compile.ts';
import { emitVerilog } from '../verilog/emit.ts';
import { openExternalKernel } from './externalKernel.ts';
import { SimulationError, type Kernel } from './kernel.ts';
import { openProgramKernel } from './programKernel.ts';
import { RecordingToFile } from './recording.ts';
import { Simulation } from './simulation.ts';

export const SIMULATORS = ['sim', 'verilator', 'icarus'] as const;
export type SimulatorName = (typeof SIMULATORS)[number];

export interface SimulateOptions {
  /** `sim`, the built-in one, by default. The others run the emitted Verilog, and must be installed. */
  readonly simulator?: SimulatorName;
  /** Makes `sim` read the emitted Verilog through Yosys, rather than take the circuit straight from the DSL. */
  readonly throughVerilog?: boolean;
  /** A file for the waveform, written on `close` and when an expectation fails. */
  readonly vcd?: string;
}

async function programOf(netlist: Netlist, throughVerilog: boolean): Promise<Program> {
  const parts = netlist.modules.filter(({ blackBox }) => blackBox?.verilog !== undefined);
  if (!throughVerilog && parts.length === 0) return compileNetlist(netlist, { observe: 'all' });
  const { checkVerilogPart } = await import('../toolchain/verilogParts.ts');
  for (const part of parts) await checkVerilogPart(part, netlist);
  const { programFromVerilog } = await import('../toolchain/loadProgram.ts');
  return programFromVerilog(emitVerilog(netlist), { observe: 'all' });
}

async function openKernel(netlist: Netlist, options: SimulateOptions): Promise<Kernel> {
  const { simulator = 'sim', throughVerilog = false } = options;
  if (!SIMULATORS.includes(simulator)) {
    throw new SimulationError(`There is no simulator "${simulator}". Choose from ${SIMULATORS.join(', ')}.`);
  }
  if (simulator !== 'sim') {
    const ports = netlist.modules.flatMap((module) => (module.name === netlist.top ? module.ports : []));
    return openExternalKernel(simulator, emitVerilog(netlist), ports);
  }
  return openProgramKernel(await programOf(netlist, throughVerilog));
}

/** Compiles a circuit, starts it with its inputs at zero, and resets it if anything in it has a reset. */
export async function simulate<Inputs extends Fields, Outputs extends Fields>(
  definition: ModuleDefinition<Inputs, Outputs>,
  options: SimulateOptions = {},
): Promise<Simulation<Inputs, Outputs>> {
  const kernel = await openKernel(elaborate(definition), options);
  const recording =
    options.vcd === undefined ? undefined : new RecordingToFile(options.vcd, definition.name, kernel);
  return new Simulation(definition, kernel, recording);
}
