import { Bool, type Like, type ModuleDefinition, mux, type Value } from '../../../compiler/hdl/index.ts';
import { Delta } from '../../signals/delta.ts';
import { Load } from '../../signals/moves.ts';

/** The inputs of everything that follows the pieces: a square being loaded, or a move being made or unmade. */
export const CHANGE = { load: Load, delta: Delta, make: Bool, unmake: Bool };

export type Follower<Outputs extends ModuleDefinition['outputs']> = ModuleDefinition<typeof CHANGE, Outputs>;

/** Which of the two may be known only at the very end of a cycle. The other one then chooses the values. */
export type Latest = 'make' | 'unmake';

/** One value for a make, and another for an unmake. */
export function eitherWay<V extends Value>(
  latest: Latest,
  { make, unmake }: Readonly<Record<Latest, Bool>>,
  made: V & Like<V>,
  unmade: V & Like<V>,
): V {
  return latest === 'unmake' ? mux<V>(make, made, unmade) : mux<V>(unmake, unmade, made);
}
