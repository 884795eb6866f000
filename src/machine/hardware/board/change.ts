import { Bool } from '../../../compiler/hdl/index.ts';
import { Delta } from '../../signals/delta.ts';
import { Load } from '../../signals/moves.ts';

/** The inputs of everything that follows the pieces: a square being loaded, or a move being made or unmade. */
export const CHANGE = { load: Load, delta: Delta, make: Bool, unmake: Bool };
