import type { Bool } from 'cassius/hdl';
import type { RayInputs } from './square.ts';

/** Does a ray leave this square in `direction`? */
export function ray(inputs: RayInputs): Bool {
  // Your circuit goes here. This one lets every ray through, and starts none.
  return inputs.arriving;
}
