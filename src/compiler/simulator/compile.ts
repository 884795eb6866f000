import type { Netlist } from '../hdl/netlist.ts';
import { CircuitError } from './circuitError.ts';
import { flattenInstances } from './flatten.ts';
import { lower, type Observed } from './graph/lower.ts';
import { compileManyLanes } from './manyLanes/compileManyLanes.ts';
import { compileOneLane } from './oneLane/compileOneLane.ts';
import type { Rehearsal } from './oneLane/rehearsal.ts';
import { packLikeCells } from './packing/pack.ts';
import type { LaneCount, Program } from './program.ts';
import { simplified } from './simplify.ts';

export type { LaneCount, Program } from './program.ts';

export interface CompileOptions {
  /** How many independent copies of the circuit run at once; 1 unless given. */
  readonly lanes?: LaneCount;
  /** What can be peeked besides the top's ports. Logic that nothing observed depends on is left out. */
  readonly observe?: Observed;
  readonly rehearsal?: Rehearsal;
}

/** Compiles a circuit to WebAssembly. A combinational loop or an unknown path is a CircuitError. */
export function compileNetlist(netlist: Netlist, options: CompileOptions = {}): Program {
  const { lanes = 1, observe = 'ports', rehearsal } = options;
  if (![1, 128].includes(lanes)) throw new CircuitError(`A simulation has 1 or 128 lanes, not ${lanes}.`);
  const { flat, instances } = flattenInstances(netlist);
  const assertions = (flat.assertions ?? []).map(({ fails, message }) => ({
    path: flat.cells[fails].name ?? '',
    message,
  }));
  const paths = assertions.map(({ path }) => path);
  const watched = observe === 'all' ? observe : [...(observe === 'ports' ? [] : observe), ...paths];
  const logic = simplified(flat);
  const program =
    lanes === 128
      ? compileManyLanes(lower(logic, watched))
      : compileOneLane(lower(packLikeCells(logic, instances), watched), rehearsal);
  return { ...program, assertions };
}
