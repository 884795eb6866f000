/** What `cosim` puts to the test: a design, and its Verilog, the user's or at gate level if so asked. */
import { loadDesign } from '../../../host/device/designFile.ts';
import type { Rtl } from '../../../host/device/rtl.ts';
import { type SavedRtl } from '../../../host/device/rtl/readRtl.ts';
import type { ProbedCore } from '../../../host/verify/probes/probedCore.ts';
import type { Design } from '../../../machine/design/design.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { InputError } from '../../../platform/errors.ts';
import { checkedOf, type CheckedVerilog } from '../output/checkedVerilog.ts';
import type { Terminal } from '../output/terminal.ts';
import { ownVerilog } from '../ownVerilog.ts';
import { type CosimOptions, simulatorOf } from './cosimInputs.ts';

export interface Subject {
  /** As `--design` would name it. */
  readonly designSource: string;
  readonly design: Design;
  /** Missing on a device that simulates none. */
  readonly rtl?: Rtl;
  readonly checked: CheckedVerilog | null;
  /** The core within the Verilog, or else the reason why it cannot be seen. */
  probe(): Promise<{ readonly rtl: Rtl; readonly core: ProbedCore } | string>;
}

export function savedRtl(options: CosimOptions, terminal: Terminal): SavedRtl | undefined {
  if (options.moves !== undefined || options.maxCycles !== undefined) {
    throw new InputError(`--${options.moves ? 'moves' : 'max-cycles'} needs --part generator.`);
  }
  if (options.rtl !== undefined) return ownVerilog(options, terminal);
  const stray = (['top', 'filelist', 'define'] as const).find((flag) => options[flag] !== undefined);
  if (!stray) return undefined;
  throw new InputError(
    `--${stray} needs --rtl DIR, the folder of the core's Verilog. For a move generator, add --part generator.`,
  );
}

async function verilogOf(
  options: CosimOptions,
  design: Design,
  saved: SavedRtl | undefined,
  terminal: Terminal,
): Promise<Pick<Subject, 'rtl' | 'checked'>> {
  const { gates } = options;
  if (!simulatorOf(options)) {
    if (gates) throw new InputError('--gates needs sim, verilator or icarus.');
    return { rtl: saved, checked: null };
  }
  if (!saved) terminal.progress.step('Compiling the design to Verilog');
  const {
    top,
    files,
    defines = {},
  }: Rtl = saved ?? (await import('../../../host/device/rtl.ts')).rtlOf(design);
  // Builds are cached by content, and a folder that is as it was emitted should share the design's.
  const rtl = Object.keys(defines).length > 0 ? { top, files, defines } : { top, files };
  const checked = checkedOf(saved ?? rtl);
  if (!gates) return { rtl, checked };
  terminal.progress.step(`Synthesizing for ${gates}`);
  const { gateNetlist } = await import('../../../compiler/toolchain/gates/gateNetlist.ts');
  return { rtl: await gateNetlist(rtl, gates), checked };
}

/** The design is the one saved beside the Verilog, unless another is named. */
export async function cosimSubject(
  options: CosimOptions,
  saved: SavedRtl | undefined,
  terminal: Terminal,
): Promise<Subject> {
  const designSource = options.design ?? saved?.designFile ?? DEFAULT_PRESET;
  const design = await loadDesign(designSource);
  const { rtl, checked } = await verilogOf(options, design, saved, terminal);
  const probe: Subject['probe'] = async () => {
    if (options.gates) return 'a gate-level netlist has no probes.';
    if (options.nats !== undefined) return "a worker's probes are out of reach.";
    if (!rtl) return `the probes of ${options.device} are out of reach.`;
    const { ProbedCore } = await import('../../../host/verify/probes/probedCore.ts');
    const { loadSourceMap } = await import('../../../host/verify/probes/loadSourceMap.ts');
    const core = await ProbedCore.find(rtl, loadSourceMap(design, saved?.sourceMapFile ?? null));
    return core ? { rtl, core } : "the Verilog does not keep the core's probes.";
  };
  return { designSource, design, rtl, checked, probe };
}
