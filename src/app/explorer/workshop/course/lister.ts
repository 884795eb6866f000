/** A small state machine, on every short sequence of inputs. */
import type { Case, Cycle, Exercise } from '../exercise.ts';
import { sequencesOf } from './choosing.ts';

type Inputs = Readonly<Record<'start' | 'hasMove' | 'illegal', boolean>>;

const ALL_INPUTS: readonly Inputs[] = sequencesOf([false, true], 3).map(([illegal, hasMove, start]) => ({
  start,
  hasMove,
  illegal,
}));

function caseOf(sequence: readonly Inputs[]): Case {
  let state: 'idle' | 'select' | 'test' = 'idle';
  const cycles = sequence.map((inputs): Cycle => {
    const [selects, tests] = [state === 'select', state === 'test'];
    if (selects) state = inputs.hasMove ? 'test' : 'idle';
    else if (tests || inputs.start) state = 'select';
    const expected = {
      does_make: selects && inputs.hasMove,
      does_done: selects && !inputs.hasMove,
      does_unmake: tests,
      does_lists: tests && !inputs.illegal,
    };
    return { inputs, expected };
  });
  return { cycles, picture: null };
}

function* listerCases(): Generator<Case> {
  for (const length of [1, 2, 3, 4]) yield* sequencesOf(ALL_INPUTS, length).map(caseOf);
  const [, start, hasMove] = ALL_INPUTS;
  for (const rest of sequencesOf(ALL_INPUTS, 3)) yield caseOf([start, hasMove, ...rest]);
}

export const LISTER_EXERCISE: Exercise = {
  id: 'lister',
  title: 'A small state machine',
  hint: "An exit with no `if` is always taken, so put it last. { if: io.hasMove, do: make, goto: 'test' } is one of the exits that you need.",
  hasClock: true,
  cases: listerCases,
};
