/** What `cosim` is asked to compare: the checks, and the positions. */
import type { SynthesisTarget } from '../../../compiler/toolchain/targets.ts';
import { checkServes } from '../../../host/device/serving.ts';
import {
  capabilityOf,
  type Check,
  type CheckOrProtocol,
  CHECKS,
  defaultChecks,
} from '../../../host/verify/checks.ts';
import { defaultCases } from '../../../host/verify/defaultSuite.ts';
import { type CosimCase, randomCases } from '../../../host/verify/randomCases.ts';
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { InputError } from '../../../platform/errors.ts';
import type { DeviceOptions, PositionOptions } from '../command.ts';
import type { StressOption } from '../commands/cosimStress.ts';
import type { GeneratorFlags } from '../generatorFlags.ts';
import type { NatsFlags } from '../natsFlags.ts';
import type { Terminal } from '../output/terminal.ts';
import { listSource, namedSources, openPositions, type Positions, type Source } from '../positions.ts';

export interface CosimOptions extends DeviceOptions, GeneratorFlags, NatsFlags, PositionOptions {
  readonly depth: number;
  readonly nodes?: number;
  readonly check?: readonly CheckOrProtocol[];
  readonly random?: number;
  readonly seed?: number;
  readonly stress?: StressOption;
  readonly gates?: SynthesisTarget;
  readonly coverage?: boolean;
  readonly junit?: string;
  readonly summary?: string;
  readonly waveforms?: string;
}

export interface Plan extends Positions {
  readonly isSuite: boolean;
  readonly checks: readonly Check[];
  readonly hasExercises: boolean;
  readonly stalls: boolean;
  readonly seed: number;
}

export const DEFAULT_SEED = 1;

/** The simulator that runs on this machine, if any does. */
export function simulatorOf({ device, nats }: CosimOptions): 'sim' | 'verilator' | 'icarus' | undefined {
  if (nats !== undefined) return undefined;
  return (['sim', 'verilator', 'icarus'] as const).find((simulator) => simulator === device);
}

/** Workers simulate their design's own Verilog, on benches that are out of our reach. */
export function checkFitsCluster({ nats, rtl, gates, coverage, check, stress }: CosimOptions): void {
  const local = {
    '--rtl': rtl,
    '--gates': gates,
    '--coverage': coverage,
    '--check protocol': check?.includes('protocol'),
    '--check game': check?.includes('game'),
    '--stress stalls': stress?.stalls,
  };
  const flag = Object.entries(local).find(([, isGiven]) => isGiven)?.[0];
  if (nats !== undefined && flag)
    throw new InputError(`${flag} needs a simulator on this machine, so it cannot go with --nats.`);
}

function stressed(
  source: Source,
  { window, rootPly, history, abortAfterCycles, resetAfterCycles }: StressOption,
): Source {
  const stress = { window, rootPly, history, abortAfterCycles, resetAfterCycles };
  return {
    ...source,
    async *read(reader): AsyncGenerator<CosimCase> {
      for await (const record of source.read(reader)) yield { ...record, stress };
    },
  };
}

function sourcesOf(options: CosimOptions, terminal: Terminal): Source[] {
  const { random, seed = DEFAULT_SEED, stress } = options;
  const named = namedSources(options, terminal).map((source) => (stress ? stressed(source, stress) : source));
  if (stress && named.length === 0) throw new InputError('--stress needs positions: files, or --fen.');
  if (random === undefined) return named;
  return [...named, { canBeReadTwice: true, count: random, read: () => randomCases(random, seed) }];
}

/** Without `--check`, the checks are those that the design serves. With it, the design must serve each. */
export function fittedPlan(plan: Plan, { check }: CosimOptions, design: Design): Plan {
  if (check === undefined) return { ...plan, checks: defaultChecks(helloOf(design)) };
  for (const each of plan.checks) checkServes(design, capabilityOf(each));
  return plan;
}

export async function cosimPlan(options: CosimOptions, terminal: Terminal): Promise<Plan> {
  const { random, seed, first, check, stress, device } = options;
  const stalls = random !== undefined || stress?.stalls === true;
  if (seed !== undefined && !stalls && device !== 'verilator')
    throw new InputError('--seed needs --random N.');
  const sources = sourcesOf(options, terminal);
  const isSuite = sources.length === 0;
  const checks = CHECKS.filter((name) => check?.includes(name) ?? name !== 'game');
  if (checks.includes('game') && (checks.length > 1 || isSuite))
    throw new InputError(
      '--check game goes alone, since it keeps the tables, and needs positions to start from.',
    );
  const isSimulated = simulatorOf(options) !== undefined;
  const hasExercises = check?.includes('protocol') ?? (isSuite && first === undefined && isSimulated);
  if (hasExercises && !isSimulated) throw new InputError('--check protocol needs sim, verilator or icarus.');
  if (checks.length === 0 && !isSuite) {
    throw new InputError('--check protocol uses no positions. Leave them out, or add moves, eval or search.');
  }
  const suite = checks.length > 0 ? defaultCases() : [];
  const positions = await openPositions(isSuite ? [listSource(suite)] : sources, options, terminal);
  return {
    ...positions,
    isSuite,
    checks,
    hasExercises,
    stalls: stalls && options.nats === undefined,
    seed: seed ?? DEFAULT_SEED,
  };
}
