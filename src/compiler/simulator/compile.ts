import type { Netlist } from '../hdl/netlist.ts';
import { CircuitError } from './circuitError.ts';
import { flattenInstances } from './flatten.ts';
import { lower, type Observed } from './graph/lower.ts';
import { compileManyLanes } from './manyLanes/compileManyLanes.ts';
import { compileOneLane } from './oneLane/compileOneLane.ts';
import { packLikeCells } from './packing/pack.ts';
import type { LaneCount, Program } from './program.ts';

export type { LaneCount, Program } from './program.ts';

export interface CompileOptions {
  /** How many independent copies of the circuit run at once; 1 unless given. */
  readonly lanes?: LaneCount;
  /** What can be peeked besides the top's ports. Logic that nothing observed depends on is left out. */
  readonly observe?: Observed;
}

/** Compiles a circuit to WebAssembly. A combinational loop or an unknown path is a CircuitError. */
export function compileNetlist(netlist: Netlist, options: CompileOptions = {}): Program {
  const { lanes = 1, observe = 'ports' } = options;
  if (![1, 128].includes(lanes)) throw new CircuitError(`A simulation has 1 or 128 lanes, not ${lanes}.`);
  const { flat, instances } = flattenInstances(netlist);
  if (lanes === 128) return compileManyLanes(lower(flat, observe));
  return compileOneLane(lower(packLikeCells(flat, instances), observe));
}
