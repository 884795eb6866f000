import { describe, it } from 'vitest';
import { designWith, expectAgreement } from './optionJobs.ts';
import { ORDERINGS } from '../reference/orderingOptions.ts';

describe('a core equals the reference, event for event', () => {
  it.each(
    Object.keys(ORDERINGS).flatMap((name) => [
      [name, 'split'],
      [name, 'shared'],
    ]),
  )('with %s on %s arrays', async (name, arrays) => {
    await expectAgreement(designWith(arrays, ORDERINGS[name]), 7, 25);
  });
});
