import type { Exercise } from '../exercise.ts';
import { CHOOSING_EXERCISES } from './choosing.ts';
import { LISTER_EXERCISE } from './lister.ts';
import { SIGNAL_EXERCISES } from './signals.ts';
import { SQUARE_EXERCISES } from './squares.ts';
import { TERM_EXERCISE } from './term.ts';

export const EXERCISES: readonly Exercise[] = [
  ...SIGNAL_EXERCISES,
  ...SQUARE_EXERCISES,
  ...CHOOSING_EXERCISES,
  TERM_EXERCISE,
  LISTER_EXERCISE,
];

/** The first, if there is none by this name. */
export function exerciseCalled(id: string): Exercise {
  return EXERCISES.find((exercise) => exercise.id === id) ?? EXERCISES[0];
}
