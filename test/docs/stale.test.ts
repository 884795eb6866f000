import { expect, test } from 'vitest';
import { staleIn } from '../../bench/support/stale.ts';
import { resolveDesign } from '../../src/machine/design/design.ts';

test('a figure is stale if its preset has another hash, or is gone', () => {
  const today = resolveDesign({ extends: 'belle-1976' }).hash.slice(0, 8);
  const page = [`On \`belle-1976@${today}\`.`, 'On `belle-1976@00000000` and `gone@00000000`.'].join('\n');
  expect(staleIn(page)).toEqual([
    `2: belle-1976@00000000 is now belle-1976@${today}`,
    '2: gone@00000000 is no preset',
  ]);
});
