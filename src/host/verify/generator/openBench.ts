import { openExternalKernel } from '../../../compiler/testbench/externalKernel.ts';
import type { Kernel } from '../../../compiler/testbench/kernel.ts';
import { openProgramKernel } from '../../../compiler/testbench/programKernel.ts';
import type { SimulatorName } from '../../../compiler/testbench/simulate.ts';
import { topPorts } from '../../../compiler/testbench/topPorts.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import type { Rtl } from '../../device/rtl.ts';
import { checkPorts } from './contract.ts';

export interface BuiltGenerator {
  /** Outputs that the contract does not know, and that nothing checks. */
  readonly ignored: readonly string[];
  /** A copy that has just been switched on. With `watched`, it shows as many inner signals as its simulator can. */
  open(watched?: boolean): Promise<Kernel>;
}

export async function buildGenerator(
  simulator: SimulatorName,
  { top, files, defines }: Rtl,
): Promise<BuiltGenerator> {
  const rtl = { top, files, defines };
  const ports = await topPorts(simulator, rtl);
  return {
    ignored: checkPorts(top, ports),
    open: async (watched) =>
      simulator === 'sim'
        ? openProgramKernel(await programFromVerilog(rtl, { observe: watched ? 'all' : 'ports' }))
        : openExternalKernel(simulator, rtl, ports, 'fastRun'),
  };
}
