import { inScratchFolder } from '../../src/compiler/testbench/command.ts';
import type { Verilog } from '../../src/compiler/verilog/emit.ts';
import { runProgram } from '../../src/platform/processes.ts';

/** What Verilator says with every warning on. */
export function lint({ top, files }: Verilog) {
  return inScratchFolder(files, async (cwd) => {
    const args = ['--lint-only', '-Wall', '--top-module', top, ...Object.keys(files)];
    const { status, stdout, stderr } = await runProgram('verilator', args, { cwd, allowFailure: true });
    return stdout.replace(/^- .*\n/gm, '') + stderr || (status === 0 ? '' : `exit status ${status}`);
  });
}
