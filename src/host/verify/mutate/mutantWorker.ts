/** A thread that runs the default suite on one mutant after another. */
import { workerData } from 'node:worker_threads';
import type { Program } from '../../../compiler/simulator/program.ts';
import { Simulator } from '../../../compiler/simulator/simulator.ts';
import { serveRequests } from '../../../platform/workers.ts';
import { loadDesign } from '../../device/designFile.ts';
import { runDefaultSuite, type SuiteMismatch } from '../defaultSuite.ts';
import { mutantOf } from './plant.ts';

export interface MutantWorkerData {
  /** As `loadDesign` takes it. */
  readonly design: string;
  readonly program: Program;
}

const { design: source, program } = workerData as MutantWorkerData;
// While one simulator of these bytes lives, Node keeps their optimised machine code for all the mutants.
const loading = Promise.all([loadDesign(source), Simulator.load(program)]);

/** Null asks for the circuit with no fault. */
serveRequests<number | null, SuiteMismatch | null>(async (mutant) => {
  const [design] = await loading;
  return runDefaultSuite(design, mutant === null ? program : mutantOf(program, mutant));
});
