import { join } from 'node:path';
import { loadDesign } from '../../../host/device/designFile.ts';
import { checkPrefix, writeRtl, type WriteRtlOptions } from '../../../host/device/rtl.ts';
import { driverFiles, pythonClient } from '../../../host/device/rtl/driverFiles.ts';
import { EmittedFolder } from '../../../host/device/rtl/emittedFolder.ts';
import { lacksArrays } from '../../../host/device/serving.ts';
import type { MoveMode } from '../../../host/verify/generator/modes.ts';
import { byArchitecture, type Design } from '../../../machine/design/design.ts';
import { DEFAULT_PRESET, PRESETS } from '../../../machine/design/presets.ts';
import { listingOf } from '../../../machine/microcode/listing.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Outputs } from '../../../platform/outputs.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { lineRateOf } from '../lineRate.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';

export interface EmitOptions extends GlobalOptions {
  readonly out?: string;
  readonly prefix?: string;
  readonly part: 'core' | 'generator' | 'axi-lite' | 'axi-stream' | 'uart';
  readonly moves?: MoveMode;
  readonly clock?: number;
  readonly baud?: number;
  readonly testbench?: boolean;
}

type Contents = Pick<WriteRtlOptions, 'top' | 'extraFiles'>;

/** Each part loads its own code, so that the core does not wait for the others. */
const PARTS: Record<EmitOptions['part'], (design: Design, options: EmitOptions) => Promise<Contents>> = {
  core: () => Promise.resolve({}),
  async generator(design, { moves = 'ordered' }) {
    if (moves !== 'ordered')
      return { top: (await import('../../../machine/hardware/tops/listerTop.ts')).listerTop(moves) };
    const refuse = lacksArrays('--part generator');
    const { generatorTop } = await import('../../../machine/hardware/tops/generatorTop.ts');
    return { top: byArchitecture(design, { brutus: generatorTop, 'belle-1976': refuse, cheops: refuse }) };
  },
  async 'axi-lite'(design, { prefix }) {
    const { axiLiteTop } = await import('../../../machine/hardware/tops/axiLite.ts');
    return {
      top: axiLiteTop(design),
      extraFiles: { ...driverFiles(design, prefix), ...pythonClient(prefix) },
    };
  },
  async 'axi-stream'(design, { prefix }) {
    const { axiStreamTop } = await import('../../../machine/hardware/tops/axiStream.ts');
    return { top: axiStreamTop(design), extraFiles: pythonClient(prefix) };
  },
  async uart(design, options) {
    const { uartCore } = await import('../../../machine/hardware/tops/boardUart.ts');
    return { top: uartCore(design, lineRateOf(options)), extraFiles: pythonClient(options.prefix) };
  },
};

async function benchOf(
  design: Design,
  { part, prefix, moves }: EmitOptions,
): Promise<Contents['extraFiles']> {
  if (part === 'core')
    return (await import('../../../host/verify/testbench/testbench.ts')).testbenchFiles(design, { prefix });
  if (part === 'generator')
    return (await import('../../../host/verify/generator/testbench.ts')).generatorTestbench(
      { prefix },
      moves,
    );
  throw new InputError(
    `--testbench drives the core's own ports or the generator's, so it cannot go with --part ${part}.`,
  );
}

async function contentsOf(design: Design, options: EmitOptions): Promise<Contents> {
  const { part, prefix, testbench, moves, clock, baud } = options;
  checkPrefix(prefix);
  if (part !== 'uart' && (clock ?? baud) !== undefined)
    throw new InputError(`--${clock ? 'clock' : 'baud'} needs --part uart.`);
  if (part !== 'generator' && moves !== undefined) throw new InputError('--moves needs --part generator.');
  const contents = await PARTS[part](design, options);
  return testbench ? { ...contents, extraFiles: await benchOf(design, options) } : contents;
}

function withListing(contents: Contents, { microcode }: Design): Contents {
  if (!microcode) return contents;
  return {
    ...contents,
    extraFiles: { ...contents.extraFiles, 'microcode.txt': listingOf(microcode.program) },
  };
}

export async function run(options: EmitOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  const source = options.design ?? DEFAULT_PRESET;
  const design = await loadDesign(source);
  const { name } = design.parameters;
  const folder = options.out ?? join('rtl-out', name);
  const designFile = PRESETS.some((preset) => preset.name === source) ? undefined : source;
  const { part, prefix } = options;
  const contents = withListing(await contentsOf(design, options), design);
  const { top, files } = writeRtl(design, new EmittedFolder(folder, outputs), {
    ...contents,
    prefix,
    designFile,
  });
  const extraFiles = Object.keys(contents.extraFiles ?? {});
  if (options.json) {
    await printJson(terminal, { design: name, hash: design.hash, part, folder, top, files, extraFiles });
  } else {
    terminal.print(
      `Compiled ${name} to ${counted(files.length, 'Verilog file')} in ${folder}; the top module is ${top}.`,
    );
    if (extraFiles.length > 0) terminal.print(`Also wrote ${extraFiles.join(', ')}.`);
  }
  return 'passed';
}
