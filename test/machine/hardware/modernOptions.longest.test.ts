import { expect, it } from 'vitest';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { designWith, expectAgreement, MODERN, NEED_SPLIT_ARRAYS, randomModernOptions } from './optionJobs.ts';

it.each(Object.entries(MODERN).filter(([name]) => !NEED_SPLIT_ARRAYS.includes(name)))(
  'a core with %s alone, on a shared array, equals the reference',
  async (_, options) => {
    expect(await expectAgreement(designWith('shared', options), 101, 30, 2)).toContain(
      Object.keys(options)[0],
    );
  },
);

it.each(Array.from({ length: 16 }, (_, index) => index + 9))(
  'a core with the combination of seed %i equals the reference',
  async (seed) => {
    expect((await expectAgreement(randomModernOptions(seed), seed, 30, 2)).length).toBeGreaterThan(5);
  },
);

it.each([2, 4, 6, 8, 26, 28, 30, 32])(
  "a core with the combination of seed %i and brutus's evaluator, whose nodes may leave early, equals the reference",
  async (seed) => {
    const design = resolveDesign({ search: randomModernOptions(seed).parameters.search });
    expect((await expectAgreement(design, seed, 30, 2)).length).toBeGreaterThan(3);
  },
);
