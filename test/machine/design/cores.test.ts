import { describe, expect, it } from 'vitest';
import { helloOf, resolveDesign } from '../../../src/machine/design/design.ts';

describe('the cores option', () => {
  it('is 1 when left out, and then changes neither the hash nor the saved design', () => {
    const plain = resolveDesign({ extends: 'pocket' });
    expect(helloOf(plain).cores).toBe(1);
    expect(JSON.stringify(plain.parameters)).not.toContain('"cores"');
    expect(resolveDesign({ extends: 'pocket', cores: 1 }).hash).toBe(plain.hash);
  });

  it('makes another design for each count, which a saved design keeps', () => {
    const designs = [1, 2, 16].map((cores) => resolveDesign({ extends: 'pocket', cores }));
    expect(designs.map((design) => helloOf(design).cores)).toEqual([1, 2, 16]);
    expect(new Set(designs.map(({ hash }) => hash)).size).toBe(3);
    expect(resolveDesign(JSON.parse(JSON.stringify(designs[1].parameters))).hash).toBe(designs[1].hash);
  });

  it.each([0, 17, 1.5, '2', false])('refuses %j', (cores) => {
    expect(() => resolveDesign({ cores })).toThrow('cores: must be a whole number from 1 to 16');
  });
});
