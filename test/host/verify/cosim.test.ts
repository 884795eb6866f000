import { afterAll, describe, expect, test } from 'vitest';
import { CoreFault } from '../../../src/host/device/coreFault.ts';
import type { Device, RunOptions } from '../../../src/host/device/device.ts';
import { openDevice } from '../../../src/host/device/openDevice.ts';
import { defaultChecks } from '../../../src/host/verify/checks.ts';
import { compareOnPosition, cosimulate, cycleBudget } from '../../../src/host/verify/cosim.ts';
import { describeFailure, differencesOf } from '../../../src/host/verify/failure.ts';
import { checkPerft } from '../../../src/host/verify/perft.ts';
import { randomCases, type Stress } from '../../../src/host/verify/randomCases.ts';
import { SUITE } from '../../../src/host/verify/suite.ts';
import { parseEpd, perftCountsOf } from '../../../src/machine/chess/epd.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { Job, Results } from '../../../src/machine/protocol/jobs.ts';
import { outlookOf } from '../../../src/machine/protocol/scores.ts';
import { ToolError } from '../../../src/platform/errors.ts';

const model = await openDevice({ device: 'model', design: 'brutus' });
afterAll(() => model.close());

const termNames = resolveDesign({}).terms.map(({ name }) => name);
const mateInOne = { ...parseEpd('6rk/6pp/8/6N1/8/8/8/K7 w - - id "smothered"'), file: 'a.epd', line: 7 };

type Faults = {
  [Kind in keyof Results]?: (right: Results[Kind], options?: RunOptions) => Partial<Results[Kind]>;
};

/** The model, with some of its answers spoilt. */
function faulty(faults: Faults): Device {
  const run = async (job: Job, options?: RunOptions) => {
    const right = await model.run(job);
    return { ...right, ...faults[job.kind]?.(right as never, options) };
  };
  return { name: 'faulty', hello: model.hello, capacity: 2, run, elapsedCycles: () => null } as Device;
}

const setupWith = (faults: Faults) => ({
  device: faulty(faults),
  model,
  termNames,
  checks: defaultChecks(model.hello),
  depth: 2,
});

async function messagesWith(faults: Faults) {
  const verdict = await compareOnPosition(setupWith(faults), mateInOne);
  return differencesOf(verdict).map(({ check, message }) => `${check}: ${message}`);
}

describe('co-simulation', () => {
  test('finds nothing in a device that is right', async () => {
    expect(await messagesWith({})).toEqual([]);
  });

  test.each<[string | RegExp, Faults]>([
    ['moves: missing moves: Nxh7 (g5h7)', { moves: ({ moves }) => ({ moves: moves.slice(1) }) }],
    ['moves: extra moves: a1h8', { moves: ({ moves }) => ({ moves: [...moves, 'a1h8'] }) }],
    ['moves: repeated moves: Nxh7 (g5h7)', { moves: ({ moves }) => ({ moves: [...moves, moves[0]] }) }],
    [/^moves: missing moves: .* and 1 more$/, { moves: () => ({ moves: [] }) }],
    [
      "moves: the order differs: move 2 of 9 is Ka2 (a1a2), but the model's is Kb1 (a1b1)",
      { moves: ({ moves }) => ({ moves: moves.toSpliced(1, 2, moves[2], moves[1]) }) },
    ],
    ["eval: the score is +5, but the model's is -", { evaluate: () => ({ score: 5 }) }],
    ["eval: the phase is 9, but the model's is 4", { evaluate: () => ({ phase: 9 }) }],
    [
      "eval: the term bishopPair is 0 (middlegame) and +1 (endgame), but the model's is 0 (middlegame) and 0",
      {
        evaluate: ({ terms }) => ({
          terms: terms.with(termNames.indexOf('bishopPair'), { middlegame: 0, endgame: 1 }),
        }),
      },
    ],
    ['eval: the number of terms is 0', { evaluate: () => ({ terms: [] }) }],
    [
      "search: the score is +31998 (mate in 1), but the model's is +31999 (mate in 1)",
      { search: ({ score }) => ({ score: score - 1 }) },
    ],
    ["search: the best move is none, but the model's is Nf7# (g5f7)", { search: () => ({ bestMove: null }) }],
    ['search: the node count is 1,000, but', { search: () => ({ nodes: 1000 }) }],
    ['search: the status is "nodeLimit"', { search: () => ({ status: 'nodeLimit' }) }],
  ])('reports %s', async (message, faults) => {
    const matcher =
      typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message);
    expect(await messagesWith(faults)).toEqual([matcher]);
  });

  test("a core that overruns the budget of the model's node count is a mismatch, and the run goes on", async () => {
    const setup = setupWith({
      search({ nodes }, options) {
        expect(options?.cycleBudget).toBe(cycleBudget(nodes, model.hello));
        throw new CoreFault('overrun', 'did not finish');
      },
    });
    const found = [];
    for await (const verdict of cosimulate(setup, SUITE.slice(0, 3))) {
      found.push([verdict.record.id, differencesOf(verdict)]);
    }
    const difference = { check: 'search', message: 'the core did not finish' };
    expect(found).toEqual(SUITE.slice(0, 3).map(({ id }) => [id, [difference]]));
  });

  test('a tool that fails is not a mismatch', async () => {
    const moves = () => {
      throw new ToolError('The simulator died.');
    };
    await expect(messagesWith({ moves })).rejects.toThrow('The simulator died.');
  });

  test('a failure names the file, the line, the id and the FEN', () => {
    const lines = describeFailure(mateInOne, [{ check: 'moves', message: 'extra moves: a1h8' }]);
    expect([lines[0], lines[1], lines.at(-1)]).toEqual([
      'a.epd:7 (smothered)',
      '  6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1',
      '  moves   extra moves: a1h8',
    ]);
  });
});

describe('a stressed search', () => {
  const messagesOf = async (stress: Stress, faults: Faults) => {
    const verdict = await compareOnPosition(
      { ...setupWith(faults), checks: ['search'] },
      { ...mateInOne, stress },
    );
    return differencesOf(verdict).map(({ message }) => message);
  };

  test('has its window round the true score, and its report says so', async () => {
    const stress = { window: { offset: -1, width: 2 }, rootPly: 10, resetAfterCycles: 5 };
    expect(await messagesOf(stress, {})).toEqual([]);
    const messages = await messagesOf(stress, { search: () => ({ nodes: 0 }) });
    expect(messages[1]).toBe('the search had the window 31988 to 31990, root ply 10, a reset after 5 cycles');
  });

  test('may stop anywhere when aborted, but must report what it had found by then', async () => {
    const stress = { abortAfterCycles: 100 };
    const job = { kind: 'search', position: mateInOne.position, depth: 2 } as const;
    const stopped = (result: object) => ({ search: () => ({ ...result, status: 'aborted' as const }) });
    const early = await model.run({ ...job, nodeLimit: 1 });
    for (const nodes of [0, 1, 2]) expect(await messagesOf(stress, stopped({ ...early, nodes }))).toEqual([]);
    expect(await messagesOf(stress, stopped({}))).toEqual([]);
    expect(await messagesOf(stress, stopped({ nodes: 1 }))).toContainEqual(
      expect.stringContaining('best move'),
    );
    expect(await messagesOf(stress, stopped({ nodes: 1e6 }))).toContainEqual(
      expect.stringContaining('node count'),
    );
    expect(await messagesOf({}, stopped({}))).toContainEqual(expect.stringContaining('status'));
  });

  test('comes in every sort among the generated cases', () => {
    const entries = [...randomCases(100, 1)].flatMap(({ stress }) => Object.entries(stress!));
    expect(new Set(entries.filter(([, value]) => value !== undefined).map(([sort]) => sort)).size).toBe(6);
  });
});

describe('perft', () => {
  const setup = { device: faulty({}), model, goal: { depth: 2 }, divide: false, share: false };

  test.each([
    [`${START_FEN} ;D1 20 ;D2 400 ;D3 8902`, 8901, { depth: 2, leaves: 400, checkedAgainst: 'published' }],
    [`${START_FEN} ;D1 20 ;D4 197281`, 10_000, { depth: 1, leaves: 20, checkedAgainst: 'published' }],
    [`${START_FEN} ;D4 197281`, 8902, { depth: 3, leaves: 8902, expected: 8902, checkedAgainst: 'model' }],
    [START_FEN, 19, { depth: 0, leaves: 1 }],
    ['8/8/8/8/8/1qk5/8/K7 w - -', 100, { depth: 1, leaves: 0 }],
  ])('takes %s to its deepest depth within %i leaves', async (epd, maxLeaves, expected) => {
    const line = parseEpd(epd);
    expect(
      await checkPerft({ ...setup, goal: { maxLeaves } }, { ...line, ...perftCountsOf(line) }),
    ).toMatchObject(expected);
  });

  test("gives the device's count, and the model's beside it", async () => {
    const device = faulty({ perft: () => ({ leaves: 401 }) });
    expect(await checkPerft({ ...setup, device }, parseEpd(START_FEN))).toMatchObject({
      leaves: 401,
      expected: 400,
    });
  });

  test('does not check the model against itself', async () => {
    const verdict = await checkPerft({ ...setup, device: model }, parseEpd(START_FEN));
    expect(verdict).toMatchObject({ leaves: 400, expected: null, checkedAgainst: null });
  });

  test('a count that is shared out sums the leaves and cycles of its jobs', async () => {
    const device = faulty({ moves: () => ({ cycles: 1000 }), perft: () => ({ cycles: 1 }) });
    const verdict = await checkPerft(
      { ...setup, device, goal: { depth: 5 }, share: true },
      parseEpd(START_FEN),
    );
    expect(verdict).toMatchObject({ leaves: 4_865_609, cycles: 21 * 1000 + 400 });
  });
});

test.each([
  [35, { score: 35, mate: null }],
  [-30_000, { score: -30_000, mate: null }],
  [31_999, { score: null, mate: 1 }],
  [31_997, { score: null, mate: 2 }],
  [-31_998, { score: null, mate: -1 }],
  [-32_000, { score: null, mate: 0 }],
  [-32_767, { score: null, mate: null }],
])('the score %i is reported as %o', (score, outlook) => {
  expect(outlookOf(score)).toEqual(outlook);
});
