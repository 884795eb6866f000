import {
  type Area,
  type Synthesis,
  type SynthesisTarget,
  synthesize,
} from '../../../compiler/toolchain/synthesize.ts';
import { loadDesign } from '../../../host/device/designFile.ts';
import { type Rtl, rtlOf } from '../../../host/device/rtl.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { InputError } from '../../../platform/errors.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { namesGenerator, type VerilogFlags } from '../generatorFlags.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { ownVerilog } from '../ownVerilog.ts';

export interface SynthOptions extends GlobalOptions, VerilogFlags {
  readonly target: SynthesisTarget;
  readonly native?: boolean;
}

function cellsOf({ luts, flipFlops, blockRams }: Area): string[] {
  return [luts, flipFlops, blockRams].map(grouped);
}

function printReport(name: string, synthesis: Synthesis, terminal: Terminal): void {
  const { target, luts, flipFlops, blockRams, logicLevels, modules, criticalPath } = synthesis;
  terminal.printHeading(`Synthesis of ${name} for ${target}`);
  terminal.printTable(
    formatTable(
      [left('module'), right('instances'), right('LUTs'), right('flip-flops'), right('block RAMs')],
      modules.map((module) => [module.name, grouped(module.instances), ...cellsOf(module)]),
    ),
  );
  terminal.print(
    '',
    "Each row is a module's own logic in all its instances, mapped without its neighbours.",
    '',
  );
  terminal.printTable(
    formatTable(
      [right('level'), left('signal on the longest path')],
      criticalPath.map(({ level, signal }) => [String(level), signal]),
    ),
  );
  const area = [counted(luts, 'LUT'), counted(flipFlops, 'flip-flop'), counted(blockRams, 'block RAM')];
  terminal.print(
    '',
    terminal.paint('bold', `Flattened: ${area.join(', ')}, ${counted(logicLevels, 'logic level')}.`),
  );
}

/** A top that is named may have any ports. */
async function subjectOf(options: SynthOptions, terminal: Terminal): Promise<{ name: string; rtl: Rtl }> {
  if (namesGenerator(options)) {
    if (options.top === undefined) throw new InputError('Name the module to measure with --top.');
    const rtl = ownVerilog(options, terminal, { owner: 'a module', ports: [] });
    return { name: rtl.top, rtl };
  }
  const design = await loadDesign(options.design ?? DEFAULT_PRESET);
  return { name: design.parameters.name, rtl: rtlOf(design) };
}

export async function run(options: SynthOptions, terminal: Terminal): Promise<Outcome> {
  const { target, native, json } = options;
  const { name, rtl } = await subjectOf(options, terminal);
  const onProgress = (pass: string): void => terminal.progress.step(`Synthesizing ${pass}`);
  const synthesis = await synthesize(rtl, target, { native, onProgress });
  terminal.progress.stop();
  if (json) await printJson(terminal, { design: name, ...synthesis });
  else printReport(name, synthesis, terminal);
  return 'passed';
}
