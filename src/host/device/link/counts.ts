/** A counter that is full stays so, and its value is then no count. */
import type { Hello } from '../../../machine/protocol/codes.ts';
import { type Job, OVERFLOWED, type ResultOf } from '../../../machine/protocol/jobs.ts';
import { InputError } from '../../../platform/errors.ts';

/** Gives an error if the count of nodes or leaves is full, since that is the answer itself. */
export function withoutOverflow<Result extends ResultOf<Job>>(
  result: Result,
  { counterBits }: Hello,
): Result | InputError {
  const full = 2 ** counterBits - 1;
  if (('nodes' in result && result.nodes === full) || ('leaves' in result && result.leaves === full)) {
    return new InputError(
      `The core's ${counterBits}-bit count of nodes overflowed. Raise search.counterBits in the design, or lower the depth.`,
    );
  }
  const [movesMade, cycles] = [result.movesMade, result.cycles].map((count) =>
    count === full ? OVERFLOWED : count,
  );
  return { ...result, movesMade, cycles };
}
