import { format } from 'prettier';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { designJsonSchema } from '../../../src/machine/design/jsonSchema.ts';
import { PRESETS } from '../../../src/machine/design/presets.ts';

const text = JSON.stringify(designJsonSchema());
const schema = z.fromJSONSchema(JSON.parse(text));

test('design.schema.json is current (vitest -u writes it)', async () => {
  const formatted = await format(text, { parser: 'json', printWidth: 110 });
  await expect(formatted).toMatchFileSnapshot('../../../design.schema.json');
});

test.for([
  {},
  { $schema: 'design.schema.json', extends: 'pocket', search: { killers: false } },
  { evaluator: { terms: { kingSafety: false, bishopPair: true, material: { knight: { endgame: 290 } } } } },
  ...PRESETS.map(({ parameters }) => parameters),
])('it accepts a sound design: %#', (design) => {
  expect(schema.safeParse(design).error).toBeUndefined();
});

test.for([
  { extends: 'brutos' },
  { search: { kilers: true } },
  { search: { stackPlies: 65 } },
  { evaluator: { terms: { material: { pawn: { endgame: 2001 } } } } },
  { evaluator: { terms: { passedPawns: { byRank: Array(6).fill({ endgame: 1 }) } } } },
])('it refuses %j', (design) => {
  expect(schema.safeParse(design).success).toBe(false);
});
