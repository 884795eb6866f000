import { Bool } from '../../../compiler/hdl/index.ts';
import { Side } from '../../parts/signals.ts';
import { Load, Move } from '../../parts/shapes.ts';

/** The inputs of everything that follows the pieces: a square being loaded, or a move being made or unmade. */
export const CHANGE = { load: Load, move: Move, mover: Side, make: Bool, unmake: Bool };
