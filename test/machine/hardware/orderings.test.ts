import { expect, it } from 'vitest';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { withSearch } from '../../../src/machine/design/design.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { ORDERINGS } from '../reference/orderingOptions.ts';
import { searchJob } from '../reference/support.ts';
import { designWith, expectAgreement } from './optionJobs.ts';
import { startCore } from './support.ts';

it('a core with all orderings equals the reference, and each of them counts', async () => {
  const design = designWith('split', ORDERINGS['all combined']);
  const [run, reference] = [await startCore(design), new ReferenceEngine(design)];
  const job = searchJob(START_FEN, 5);
  const { nodes } = run(job);
  expect(nodes).toBe(reference.run(job).nodes);
  for (const less of [{ killers: true }, { history: false }, { refutation: false }]) {
    expect(new ReferenceEngine(withSearch(design, less)).run(job).nodes).not.toBe(nodes);
  }
  for (const keepTables of [true, false]) {
    const next = { ...job, depth: 4, keepTables };
    expect({ ...run(next), cycles: null, movesMade: null }).toEqual(reference.run(next));
  }
});

it('a core with no order equals the reference', async () => {
  expect(await expectAgreement(designWith('shared', ORDERINGS['no order']), 6, 10)).toEqual(['unordered']);
});
