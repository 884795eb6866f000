import { it } from 'vitest';
import { ALONE, designWith, expectAgreement, randomOptions } from './optionJobs.ts';

const onEach = Object.keys(ALONE).flatMap((name) =>
  (name === 'safeCaptures' ? (['split'] as const) : (['split', 'shared'] as const)).map(
    (arrays) => [name, arrays] as const,
  ),
);

it.each(onEach)('a core with %s alone, on %s arrays, equals the reference', async (name, arrays) => {
  await expectAgreement(designWith(arrays, { [name]: ALONE[name] }), 100, 60);
});

it.each(Array.from({ length: 12 }, (_, index) => index + 3))(
  'a core with the combination of seed %i equals the reference',
  (seed) => expectAgreement(randomOptions(seed), seed, 60),
);
