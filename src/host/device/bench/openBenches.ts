/** Builds the Verilog for one of the three simulators, and starts a bench on it for each thread. */
import { readHarness } from '../../../compiler/testbench/command.ts';
import { buildIcarus } from '../../../compiler/testbench/icarus.ts';
import { buildVerilator } from '../../../compiler/testbench/verilator.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import type { VerilogSource } from '../../../compiler/toolchain/stageVerilog.ts';
import { type Bench, benchSettings, type StartBench } from './bench.ts';
import { startProcessBench } from './processBench.ts';
import { CORE_REHEARSAL } from './rehearsal.ts';
import { startSimBench } from './simBench.ts';
import { startThreadBench } from './threadBench.ts';

export interface BenchOptions {
  readonly simulator: 'sim' | 'verilator' | 'icarus';
  readonly rtl: VerilogSource;
  readonly lanes: 1 | 128;
  readonly threads: number;
  readonly seed: number;
  readonly backPressure: number;
  readonly quickBuild?: boolean;
  readonly onProgress?: (message: string) => void;
}

export type BuildOptions = Omit<BenchOptions, 'seed' | 'backPressure'>;

/** Runs of some 10 to 50 ms. */
const CYCLES_PER_RUN = { verilator: 4096, icarus: 64 } as const;

const BUILDERS: Record<BenchOptions['simulator'], (options: BuildOptions) => Promise<StartBench>> = {
  async sim({ rtl, lanes, threads, onProgress }) {
    onProgress?.('Compiling the Verilog to WebAssembly');
    const program = await programFromVerilog(rtl, {
      lanes,
      ...(lanes === 1 && { rehearsal: CORE_REHEARSAL }),
    });
    return (settings) => (threads === 1 ? startSimBench : startThreadBench)(program, settings);
  },

  async verilator({ rtl, quickBuild, onProgress }) {
    const onBuild = (): void => onProgress?.('Building the Verilog with Verilator');
    const command = await buildVerilator({
      sources: rtl,
      harness: 'core_harness.cpp',
      goal: quickBuild ? 'fastBuild' : 'fastRun',
      onBuild,
    });
    return (settings) => startProcessBench(command, CYCLES_PER_RUN.verilator, settings);
  },

  async icarus({ rtl, onProgress }) {
    onProgress?.('Compiling the Verilog with Icarus');
    const command = await buildIcarus({
      top: 'core_bench',
      // The bench comes first, so that no `timescale of the user's shortens its clock.
      files: { 'core-bench.v': readHarness('core_bench.v'), ...rtl.files },
      defines: { ...rtl.defines, BENCH_CORE: rtl.top },
    });
    return (settings) => startProcessBench(command, CYCLES_PER_RUN.icarus, settings);
  },
};

/** Builds the Verilog, or finds the build in the cache. */
export function buildBench(options: BuildOptions): Promise<StartBench> {
  return BUILDERS[options.simulator](options);
}

export async function openBenches(options: BenchOptions): Promise<Bench[]> {
  const start = await buildBench(options);
  const benches: Bench[] = [];
  try {
    for (const settings of benchSettings(options.seed, options.backPressure, options.threads)) {
      benches.push(await start(settings));
    }
    return benches;
  } catch (error) {
    await Promise.all(benches.map((bench) => bench.close()));
    throw error;
  }
}
