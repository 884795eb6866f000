/** Mutation testing of the default suite. docs/verify/verification.md describes the population and the faults. */
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Module } from '../../../compiler/hdl/netlist.ts';
import { flatten } from '../../../compiler/simulator/flatten.ts';
import { chunks } from '../../../compiler/simulator/graph/lists.ts';
import { readVerilog } from '../../../compiler/toolchain/readVerilog.ts';
import { type SourceMap, sourceMap } from '../../../compiler/verilog/sourceMap.ts';
import type { Design } from '../../../machine/design/design.ts';
import { PRESETS } from '../../../machine/design/presets.ts';
import { buildCore } from '../../../machine/hardware/core.ts';
import { InputError, ToolError } from '../../../platform/errors.ts';
import { packageRoot } from '../../../platform/files.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import { WorkerClient } from '../../../platform/workers.ts';
import { absoluteDesign, loadDesign } from '../../device/designFile.ts';
import { rtlOf } from '../../device/rtl.ts';
import type { SuiteMismatch } from '../defaultSuite.ts';
import { chooseFaults, type Fault } from './faults.ts';
import type { MutantWorkerData } from './mutantWorker.ts';
import { type FaultPlace, Places } from './places.ts';
import { compileMutants } from './plant.ts';
import { liveSites } from './sites.ts';

export interface MutationOptions {
  /** A preset's name or a design file's path. */
  readonly design: string;
  readonly count: number;
  readonly seed: number;
  readonly threads: number;
  /** Told of each slow step of the build as it starts. */
  readonly onProgress?: (message: string) => void;
  readonly onMutantDone?: () => void;
}

export interface Mutant extends FaultPlace {
  /** From 1, in the order of the draw. */
  readonly number: number;
  /** The suite's first mismatch; null for a survivor. */
  readonly mismatch: SuiteMismatch | null;
}

export interface Mutation {
  /** How many bits the faults were drawn from. */
  readonly sites: number;
  readonly mutants: readonly Mutant[];
}

type SuiteThread = WorkerClient<number | null, SuiteMismatch | null>;

/** Each fault adds a few gates to every mutant's circuit. */
const FAULTS_A_PROGRAM = 500;

function mapOf(design: Design, source: string): SourceMap {
  const isPreset = PRESETS.some(({ name }) => name === source);
  const root = isPreset ? [packageRoot] : [packageRoot, dirname(realpathSync(source))];
  return sourceMap(buildCore(design), { root });
}

/** A suite that failed anyway would catch every mutant. */
async function checkSoundCircuit(thread: SuiteThread): Promise<void> {
  const mismatch = await thread.request(null);
  if (!mismatch) return;
  throw new ToolError(
    `The default suite fails with no fault planted (${mismatch.id}), so it can judge no mutant. Run "cassius cosim".`,
  );
}

async function tryFaults(
  flat: Module,
  faults: readonly Fault[],
  { design, threads, onMutantDone }: MutationOptions,
): Promise<(SuiteMismatch | null)[]> {
  const workerData: MutantWorkerData = {
    design: absoluteDesign(design),
    program: compileMutants(flat, faults),
  };
  const workers = Array.from(
    { length: Math.min(threads, faults.length) },
    (): SuiteThread => new WorkerClient(new URL('./mutantWorker.ts', import.meta.url), { workerData }),
  );
  const mismatches: (SuiteMismatch | null)[] = [];
  let next = 0;
  const work = async (thread: SuiteThread): Promise<void> => {
    if (thread === workers[0]) await checkSoundCircuit(thread);
    for (let mutant = next++; mutant < faults.length; mutant = next++) {
      mismatches[mutant] = await thread.request(mutant);
      onMutantDone?.();
    }
  };
  try {
    await Promise.all(workers.map(work));
    return mismatches;
  } finally {
    await Promise.all(workers.map((thread) => thread.close()));
  }
}

/** Draws faults from a circuit's live bits, and has `attempt` try each batch of them. */
export async function mutantsOf(
  flat: Module,
  map: SourceMap | null,
  { count, seed, onProgress }: Pick<MutationOptions, 'count' | 'seed' | 'onProgress'>,
  attempt: (faults: readonly Fault[]) => Promise<(SuiteMismatch | null)[]>,
): Promise<Mutation> {
  onProgress?.('Planting the faults');
  const sites = liveSites(flat);
  if (count > sites.length) {
    throw new InputError(
      `Cannot plant ${grouped(count)} faults: the circuit has ${grouped(sites.length)} live bits.`,
    );
  }
  const faults = chooseFaults(flat, sites, count, seed);
  const mismatches: (SuiteMismatch | null)[] = [];
  for (const batch of chunks(faults, FAULTS_A_PROGRAM)) mismatches.push(...(await attempt(batch)));
  const places = new Places(flat, map);
  const mutants = faults.map((fault, index) => ({
    number: index + 1,
    ...places.of(fault),
    mismatch: mismatches[index],
  }));
  return { sites: sites.length, mutants };
}

export async function mutate(options: MutationOptions): Promise<Mutation & { readonly design: Design }> {
  const design = await loadDesign(options.design);
  options.onProgress?.('Reading the Verilog');
  const flat = flatten(await readVerilog(rtlOf(design)));
  const map = mapOf(design, options.design);
  return { design, ...(await mutantsOf(flat, map, options, (faults) => tryFaults(flat, faults, options))) };
}
