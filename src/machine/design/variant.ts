import type { z } from 'zod';
import { oneOf } from './validation.ts';

/** One of several ways to build a part. The first is left out of a resolved design, so that it leaves the hash alone. */
export function variant<const Name extends string | number>(
  names: readonly Name[],
): z.ZodType<Name | undefined> {
  return oneOf(names)
    .optional()
    .overwrite((given) => (given === names[0] ? undefined : given));
}
