import { describe, expect, it, onTestFinished } from 'vitest';
import { openDevice } from '../../../src/host/device/openDevice.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { proofsOf, prove } from '../../../src/host/verify/prove/prove.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { furtherOrderings } from '../../../src/machine/moveOrder/orderings.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { scratchFile } from '../../app/cli/support.ts';
import { plainPocket } from '../../support/plainPocket.ts';
import { ORDERINGS, TYING_RULE } from '../reference/orderingOptions.ts';
import { searchJob } from '../reference/support.ts';
import { ALONE, designWith, expectAgreement } from './optionJobs.ts';
import { startCore } from './support.ts';

const ARRAYS = ['split', 'shared'] as const;
const combined = ORDERINGS['all combined'];

describe.each(ARRAYS)('on %s arrays', (arrays) => {
  it.each(Object.keys(ORDERINGS).filter((name) => ORDERINGS[name] !== combined))(
    'a core with %s equals the reference, and differs from one without',
    async (name) => {
      const design = designWith(arrays, ORDERINGS[name]);
      expect(await expectAgreement(design, 7, 25)).toEqual(furtherOrderings(design.search));
    },
  );
});

it.each([
  ['all combined', { arrays: 'split' }],
  ['all combined', { arbiter: 'twoLevel' }],
  ['no order', { arbiter: 'twoLevel' }],
])('%s goes with every option, microcode and a rule with ties, on %o', async (name, generator) => {
  const search = {
    ...ALONE,
    safeCaptures: 'arrays' in generator,
    ...ORDERINGS[name],
    stackPlies: 11,
    controller: 'microcoded',
  };
  const design = resolveDesign(plainPocket({ generator, search, parts: { priority: TYING_RULE } }));
  expect(await expectAgreement(design, 8, 60)).toEqual(
    expect.arrayContaining(furtherOrderings(design.search)),
  );
});

it('the counts of a core stop where those of the reference do', async () => {
  // The kings have so few squares that these take all the cut-offs.
  const job = searchJob('k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - -', 13, {
    keepTables: true,
    nodeLimit: 250_000,
  });
  const design = designWith('split', combined);
  const [run, reference] = [await startCore(design), new ReferenceEngine(design)];
  for (const each of [job, { ...job, depth: 8 }]) {
    expect({ ...run(each), cycles: null, movesMade: null }).toEqual(reference.run(each));
  }
});

it('the Verilog of two cores with all orderings starts each search afresh', async () => {
  // JSON cannot hold a rule's functions, so this keeps the order of pocket.
  const description = { ...plainPocket({ cores: 2, search: combined }), parts: {} };
  const device = await openDevice({
    device: 'sim',
    design: scratchFile('two.json', JSON.stringify(description)),
  });
  onTestFinished(() => device.close());
  const job = searchJob(START_FEN, 4);
  const expected = new ReferenceEngine(resolveDesign(description)).run(job);
  for (const result of await Promise.all([job, job, job, job].map((each) => device.run(each)))) {
    expect({ ...result, cycles: null, movesMade: null }).toEqual(expected);
  }
});

it("the victim's arbiter is proved with three favourites", async () => {
  const design = designWith('split', { killers: 'counting', refutation: true });
  const proof = proofsOf(design).find((each) => each.name === 'victim arbiter')!;
  expect(await prove(proof, rtlOf(design), {})).toMatchObject({ holds: true });
});
