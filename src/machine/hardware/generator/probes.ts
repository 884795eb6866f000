/** The wires of the arrays and arbiters that tools watch. */
import { Bool, Struct, type UInt, type ValueOf } from '../../../compiler/hdl/index.ts';
import {
  AnyUInt,
  type Probe,
  type Probes,
  probesOf,
  type ProbeWithFields,
} from '../../../compiler/hdl/probes.ts';
import { SQUARES } from '../../chess/squares.ts';
import { Square, SquareSet } from '../../signals/chess.ts';
import { Incoming } from '../../signals/mesh.ts';

export const ARBITER_WIRES = {
  asking: SquareSet,
  found: Bool,
  square: Square,
  /** Only in a priority network: the priority that its first level passes to the second. */
  network_best: AnyUInt,
};
export type ArbiterProbes = Probes<typeof ARBITER_WIRES>;

/** What a square puts into its arbiter, before any merit. */
export function rankIn({ path }: ArbiterProbes, square: number): Probe<UInt> {
  return { path: `${path}.contender[${square}].rank`, shape: AnyUInt };
}

const CONTEST = { index: AnyUInt, rank: AnyUInt };

/** One node of a comparator tree. Level 1 is next to the squares. */
export function contestIn({ path }: ArbiterProbes, level: number, pair: number): Probes<typeof CONTEST> {
  return probesOf(`${path}.best_tree.node[${(SQUARES.length >> level) + pair}]`, CONTEST);
}

const FINALIST = Struct({ index: AnyUInt, found: Bool });

/** One node of a priority network's second level, whose index counts from its own first square. */
export function finalistIn(
  { path }: ArbiterProbes,
  level: number,
  pair: number,
): ProbeWithFields<ValueOf<typeof FINALIST>> {
  const name = `network_${level}_${pair}`;
  return probesOf(path, { [name]: FINALIST })[name];
}

/** High while some square asks a priority network with this priority. One that cannot occur has no wire. */
export function classLineIn({ path }: ArbiterProbes, priority: number): Probe<Bool> {
  return { path: `${path}.network_class_${priority}`, shape: Bool };
}

/** Only CHARM's squares have `kings`. */
const SQUARE_WIRES = { incoming: Incoming, kings: AnyUInt };
export type SquareProbes = Probes<typeof SQUARE_WIRES>;

export function squareIn(array: string, square: number): SquareProbes {
  return probesOf(`${array}.square[${square}].chip`, SQUARE_WIRES);
}
