import { expect, it } from 'vitest';
import { ORDERINGS } from '../reference/orderingOptions.ts';
import { designWith, expectAgreement } from './optionJobs.ts';

it('a core with all orderings equals the reference', async () => {
  const design = designWith('shared', ORDERINGS['all combined']);
  expect(await expectAgreement(design, 7, 25)).toEqual(['killers', 'refutation', 'history']);
});

it('a core with no order equals the reference', async () => {
  expect(await expectAgreement(designWith('shared', ORDERINGS['no order']), 6, 10)).toEqual(['unordered']);
});
