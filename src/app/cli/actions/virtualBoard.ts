import { loadDesign } from '../../../host/device/designFile.ts';
import type { TopKind } from '../../../host/device/rtl/readRtl.ts';
import { startVirtualBoard } from '../../../host/device/serial/virtualBoard.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { InputError } from '../../../platform/errors.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { lineRateOf } from '../lineRate.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { ownVerilog } from '../ownVerilog.ts';

export interface VirtualBoardOptions extends GlobalOptions {
  /** In percent. */
  readonly baudError: number;
  readonly damage?: number;
  readonly rtl?: string;
  readonly clock?: number;
  readonly baud?: number;
}

const UART: TopKind = { owner: 'the uart top', ports: ['clk', 'rst', 'rx', 'tx'] };

export async function run(options: VirtualBoardOptions, terminal: Terminal): Promise<Outcome> {
  const { baudError, damage, rtl, clock, baud } = options;
  if (rtl === undefined && (clock ?? baud) !== undefined)
    throw new InputError(`--${clock ? 'clock' : 'baud'} needs --rtl DIR.`);
  const own =
    rtl === undefined ? undefined : { rate: lineRateOf(options), rtl: ownVerilog(options, terminal, UART) };
  const design = await loadDesign(options.design ?? own?.rtl.designFile ?? DEFAULT_PRESET);
  const { name } = design.parameters;
  terminal.progress.step("Compiling the board's Verilog to WebAssembly");
  const { path, ended } = await startVirtualBoard(design, { baudError: baudError / 100, damage, own });
  terminal.progress.stop();
  if (options.json) await printJson(terminal, { design: name, hash: design.hash, path, baudError });
  else terminal.print(path);
  terminal.writeError(
    `A virtual board holds ${name} until Ctrl-C. Try: cassius probe --device serial:${path}\n`,
  );
  await ended;
  return 'passed';
}
