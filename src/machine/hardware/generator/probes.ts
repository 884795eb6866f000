/** The wires of the arrays and arbiters that tools watch. */
import { Bool, recordOf, Struct, type ValueOf } from '../../../compiler/hdl/index.ts';
import {
  AnyUInt,
  type Probe,
  type Probes,
  probesOf,
  type ProbeWithFields,
} from '../../../compiler/hdl/probes.ts';
import { SQUARE_NAMES } from '../../chess/squares.ts';
import { Square, SquareSet } from '../../signals/chess.ts';
import { Incoming } from '../../signals/mesh.ts';

export const ARBITER_WIRES = {
  asking: SquareSet,
  found: Bool,
  square: Square,
  priority: Struct(recordOf(SQUARE_NAMES, () => AnyUInt)),
  /** Only in a priority network: the priority that its first level passes to the second. */
  network_best: AnyUInt,
};
export type ArbiterProbes = Probes<typeof ARBITER_WIRES>;

const CONTEST = Struct({ index: AnyUInt, priority: AnyUInt, found: Bool });
type Contest = ProbeWithFields<ValueOf<typeof CONTEST>>;

/** One node of a comparator tree, or of a priority network's second level. Level 1 is next to the squares. */
export function contestIn(
  { path }: ArbiterProbes,
  form: 'tree' | 'network',
  level: number,
  pair: number,
): Contest {
  const name = `${form}_${level}_${pair}`;
  return probesOf(path, { [name]: CONTEST })[name];
}

/** High while some square asks a priority network with this priority. One that cannot occur has no wire. */
export function classLineIn({ path }: ArbiterProbes, priority: number): Probe<Bool> {
  return { path: `${path}.network_class_${priority}`, shape: Bool };
}

/** Only CHARM's squares have `kings`. */
const SQUARE_WIRES = { incoming: Incoming, kings: AnyUInt };
export type SquareProbes = Probes<typeof SQUARE_WIRES>;

export function squareIn(array: string, square: number): SquareProbes {
  return probesOf(`${array}.square_${SQUARE_NAMES[square]}`, SQUARE_WIRES);
}
