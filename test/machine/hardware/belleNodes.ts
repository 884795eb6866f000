import { expect } from 'vitest';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { SearchJob } from '../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { somePositions, trace } from '../reference/support.ts';
import { startCore } from './support.ts';

/** Each node's entry and exit, as the probes of the microcoded core, the wired core and the reference give them. */
export async function expectSameNodes(count: number, { fromVerilog = false } = {}) {
  const design = resolveDesign({ extends: 'belle' });
  const wiredDesign = resolveDesign({ extends: 'belle', search: { controller: 'wired' } });
  const coded = await startCore(design, { followsEvents: true, fromVerilog });
  const wired = await startCore(wiredDesign, { followsEvents: true, fromVerilog });
  const hasSequencer = ({ modules }: typeof coded) =>
    modules.some((name) => name.endsWith('state_sequencer'));
  expect([coded, wired].map(hasSequencer)).toEqual([true, false]);

  const reference = new ReferenceEngine(design);
  let events = 0;
  for (const position of somePositions(1980, count)) {
    const evaluation = { kind: 'evaluate', position } as const;
    expect({ ...coded(evaluation), cycles: null, movesMade: null }).toEqual(reference.run(evaluation));
    for (const depth of [2, 3]) {
      const job: SearchJob = { kind: 'search', position, depth, nodeLimit: 300, keepTables: depth > 2 };
      const result = coded.traced(job);
      expect(result).toEqual(wired.traced(job));
      expect({ ...result, cycles: null, movesMade: null }).toMatchObject(trace(reference, job));
      events += result.events.length;
    }
  }
  expect(events).toBeGreaterThan(300 * count);
}
