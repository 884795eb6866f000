/** What `cosim` compares: the positions, and the Verilog if it is the user's. */
import type { Rtl } from '../../../host/device/rtl.ts';
import { readRtl } from '../../../host/device/rtl/readRtl.ts';
import { randomCases } from '../../../host/verify/randomCases.ts';
import { SUITE } from '../../../host/verify/suite.ts';
import { InputError } from '../../../platform/errors.ts';
import type { PositionOptions } from '../command.ts';
import type { Terminal } from '../output/terminal.ts';
import { listSource, namedSources, openPositions, type Positions } from '../positions.ts';

export interface CosimPositionOptions extends PositionOptions {
  readonly random?: number;
  readonly seed?: number;
}

export interface RtlOptions {
  readonly design?: string;
  readonly rtl?: string;
  readonly top?: string;
  readonly filelist?: string;
  readonly define?: readonly string[];
}

const DEFAULT_SEED = 1;

export async function cosimPositions(
  options: CosimPositionOptions,
  terminal: Terminal,
): Promise<Positions & { readonly isSuite: boolean }> {
  const { random, seed, first } = options;
  if (seed !== undefined && random === undefined) throw new InputError('--seed needs --random N.');
  const sources = namedSources(options, terminal);
  if (random !== undefined) {
    sources.push({
      canBeReadTwice: true,
      count: random,
      read: () => randomCases(random, seed ?? DEFAULT_SEED),
    });
  }
  const isSuite = sources.length === 0;
  return { ...(await openPositions(isSuite ? [listSource(SUITE)] : sources, first, terminal)), isSuite };
}

/** A macro with no value is 1, as for a C compiler. */
function parseDefine(text: string): [name: string, value: string] {
  const [name, ...value] = text.split('=');
  return [name, value.length > 0 ? value.join('=') : '1'];
}

/** The design is the one saved beside the Verilog, unless another is named. */
export function cosimSubject(options: RtlOptions): { readonly design?: string; readonly rtl?: Rtl } {
  const { design, top, filelist, define } = options;
  if (options.rtl === undefined) {
    const stray = (['top', 'filelist', 'define'] as const).find((flag) => options[flag] !== undefined);
    if (stray) throw new InputError(`--${stray} needs --rtl DIR, the folder of the core's Verilog.`);
    return { design };
  }
  const rtl = readRtl(options.rtl, {
    top,
    filelist,
    defines: Object.fromEntries(define?.map(parseDefine) ?? []),
  });
  return { design: design ?? rtl.designFile ?? undefined, rtl };
}
