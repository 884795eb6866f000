import { join } from 'node:path';
import { loadDesign } from '../../../host/device/designFile.ts';
import { writeRtl } from '../../../host/device/rtl.ts';
import { counted } from '../../../host/verify/wording.ts';
import { DEFAULT_PRESET, PRESETS } from '../../../machine/design/presets.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';

export interface EmitOptions extends GlobalOptions {
  readonly out?: string;
  readonly prefix?: string;
}

export async function run(options: EmitOptions, terminal: Terminal): Promise<Outcome> {
  const source = options.design ?? DEFAULT_PRESET;
  const design = await loadDesign(source);
  const { name } = design.parameters;
  const folder = options.out ?? join('rtl-out', name);
  const designFile = PRESETS.some((preset) => preset.name === source) ? undefined : source;
  const { top, files } = writeRtl(design, folder, { prefix: options.prefix, designFile });
  if (options.json) await printJson(terminal, { design: name, hash: design.hash, folder, top, files });
  else
    terminal.print(
      `Compiled ${name} to ${counted(files.length, 'Verilog file')} in ${folder}; the top module is ${top}.`,
    );
  return 'passed';
}
