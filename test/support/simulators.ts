import { onTestFinished } from 'vitest';
import { defineModule, type ModuleDescription } from '../../src/compiler/hdl/module.ts';
import type { Fields } from '../../src/compiler/hdl/struct.ts';
import { simulate } from '../../src/compiler/testbench/simulate.ts';

/** The programs that each simulator needs. */
export const PROGRAMS_OF = { sim: [], verilator: ['verilator', 'make'], icarus: ['iverilog', 'vvp'] };

/** A module on the built-in simulator, until the test ends. */
export async function running<Inputs extends Fields, Outputs extends Fields>(
  description: ModuleDescription<Inputs, Outputs>,
) {
  const sim = await simulate(defineModule('top', description));
  onTestFinished(() => sim.close());
  return sim;
}
