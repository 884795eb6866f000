/** What every move generator offers the search, whatever its arrays. */
import { Bool, Struct } from '../../compiler/hdl/index.ts';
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

/** `quiescent` asks for captures and queen promotions alone, unless the mover is in check. */
export const Wanted = Struct({ quiescent: Bool, killer: Killer });

export type GeneratorInputs = {
  position: typeof PositionState;
  step: ReturnType<typeof Step>;
  wanted: typeof Wanted;
};

export function generatorInputs(stackPlies: number): GeneratorInputs {
  return { position: PositionState, step: Step(stackPlies), wanted: Wanted };
}
