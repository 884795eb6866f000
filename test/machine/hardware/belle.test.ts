import { describe, expect, it } from 'vitest';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { SearchJob } from '../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { trace } from '../reference/support.ts';
import { startCore } from './support.ts';

describe('belle', () => {
  const design = resolveDesign({ extends: 'belle' });

  it('visits the same nodes in the same cycles, wired or microcoded, and they are those of the reference', async () => {
    const wiredDesign = resolveDesign({ extends: 'belle', search: { controller: 'wired' } });
    const coded = await startCore(design, { followsEvents: true });
    const wired = await startCore(wiredDesign, { followsEvents: true });
    const reference = new ReferenceEngine(design);
    const positions = randomPositions(1980);
    for (let index = 0; index < 12; index++) {
      const position = positions.next().value;
      const evaluation = { kind: 'evaluate', position } as const;
      expect({ ...coded(evaluation), cycles: null, movesMade: null }).toEqual(reference.run(evaluation));
      for (const depth of [2, 3]) {
        const job: SearchJob = { kind: 'search', position, depth, nodeLimit: 300, keepTables: depth > 2 };
        const result = coded.traced(job);
        expect(result).toEqual(wired.traced(job));
        expect({ ...result, cycles: null, movesMade: null }).toMatchObject(trace(reference, job));
      }
    }
  });

  it('has options whose usual values leave a hash alone', () => {
    const hashWith = (options: object) => resolveDesign({ extends: 'pocket', ...options }).hash;
    expect(hashWith({ search: { controller: 'wired' }, generator: { arbiter: 'tree' } })).toBe(hashWith({}));
    expect(hashWith({ search: { controller: 'microcoded' } })).not.toBe(hashWith({}));
    expect(hashWith({ generator: { arbiter: 'twoLevel' } })).not.toBe(hashWith({}));
  });

  it('keeps its priority network to the shared array', () => {
    expect(() => resolveDesign({ extends: 'belle', generator: { arrays: 'split' } })).toThrow(
      'generator.arbiter: "twoLevel" cannot go together with generator.arrays "split"',
    );
  });
});
