/** Mutation testing of the built-in suite on somebody's generator. */
import type { Program } from '../../../compiler/simulator/compile.ts';
import { flatten } from '../../../compiler/simulator/flatten.ts';
import { openProgramKernel } from '../../../compiler/testbench/programKernel.ts';
import { readVerilog } from '../../../compiler/toolchain/readVerilog.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Rtl } from '../../device/rtl.ts';
import type { SuiteMismatch } from '../defaultSuite.ts';
import { type Mutation, type MutationOptions, mutantsOf } from '../mutate/mutate.ts';
import { compileMutants, mutantOf } from '../mutate/plant.ts';
import { GeneratorBench } from './bench.ts';
import { checkPorts } from './contract.ts';
import { asDifferences } from './explain.ts';
import { judge, rulingOn, type Standard } from './judge.ts';
import { generatorSuite } from './suite.ts';

export interface GeneratorMutation extends Omit<MutationOptions, 'design' | 'threads'> {
  readonly rtl: Rtl;
  readonly standard: Standard;
  readonly budget: number;
}

export async function mutateGenerator(options: GeneratorMutation): Promise<Mutation> {
  const { rtl, standard, budget, onProgress, onMutantDone } = options;
  onProgress?.('Reading the Verilog');
  const flat = flatten(await readVerilog({ top: rtl.top, files: rtl.files, defines: rtl.defines }));
  checkPorts(rtl.top, flat.ports);
  const suite = generatorSuite(flat.ports.some(({ name }) => name === 'illegal'));
  const rulings = suite.map(({ position }) => rulingOn(position));
  const firstMismatch = async (program: Program): Promise<SuiteMismatch | null> => {
    const bench = new GeneratorBench(await openProgramKernel(program), budget);
    for (const [index, { id = '', position, stalls }] of suite.entries()) {
      const faults = judge(rulings[index], bench.list(position, stalls), standard);
      if (faults.length > 0) return { id, differences: asDifferences(faults) };
    }
    return null;
  };
  return mutantsOf(flat, null, options, async (faults) => {
    const program = compileMutants(flat, faults, 1);
    const anyway = await firstMismatch(program);
    if (anyway) {
      throw new InputError(
        `${rtl.top} fails the suite with no fault planted (${anyway.id}), so it can judge no mutant. Run "cassius cosim --part generator" on it.`,
      );
    }
    const mismatches: (SuiteMismatch | null)[] = [];
    for (const mutant of faults.keys()) {
      mismatches.push(await firstMismatch(mutantOf(program, mutant)));
      onMutantDone?.();
    }
    return mismatches;
  });
}
