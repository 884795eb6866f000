/** What every move generator offers the search, whatever its arrays. */
import { bitsFor, Bool, Struct, UInt, Vec, type Shape } from '../../compiler/hdl/index.ts';
import { SQUARE_NAMES } from '../chess/squares.ts';
import { HISTORY_BITS, type OrderingOptions } from './orderings.ts';
import { Killer, Move, PositionState, Step } from './shapes.ts';

/**
 * `legal` and `inCheck` are known once `ready`. Then the moves come one at a time: `make` takes the one on
 * offer, and after the matching `unmake` the next is there, or follows within a few cycles.
 */
export const Generated = Struct({
  ready: Bool,
  legal: Bool,
  inCheck: Bool,
  hasMove: Bool,
  move: Move,
  exhausted: Bool,
});

/** Each square's history, for the mover. */
export const Level = UInt(bitsFor(HISTORY_BITS));
export const Levels = Vec(SQUARE_NAMES, Level);

const always = { quiescent: Bool, killer: Killer };
const forOrderings = { runnerUp: Killer, refutation: Killer, levels: Levels, unordered: Bool };

/** `quiescent` asks for captures and queen promotions alone, unless the mover is in check. */
export type Wanted = Struct<typeof always & typeof forOrderings>;

/** It has only the fields of the orderings that are on. */
export function Wanted({ killers, refutation, history, unordered }: OrderingOptions): Shape<Wanted> {
  const has = { runnerUp: killers === 'counting', refutation, levels: history, unordered };
  const further = Object.entries(forOrderings).filter(([name]) => has[name as keyof typeof has]);
  return Struct({ ...always, ...(Object.fromEntries(further) as typeof forOrderings) });
}

export type GeneratorInputs = {
  position: typeof PositionState;
  step: ReturnType<typeof Step>;
  wanted: Shape<Wanted>;
};

export function generatorInputs(stackPlies: number, orderings: OrderingOptions): GeneratorInputs {
  return { position: PositionState, step: Step(stackPlies), wanted: Wanted(orderings) };
}
