import { expect, test } from 'vitest';
import { Random } from '../../../../src/machine/chess/random.ts';
import { START_POSITION } from '../../../../src/machine/chess/fen.ts';
import { SLIP } from '../../../../src/machine/protocol/codes.ts';
import type { Job } from '../../../../src/machine/protocol/jobs.ts';
import { mixedJobs } from '../support.ts';
import {
  answersTo,
  type Damage,
  intact,
  once,
  type SimulatedLine,
  withLines,
  withoutEffort,
} from './simulatedLines.ts';

const TRIALS = 1050;
/** Two jobs take at least so many bytes each way. */
const LEAST_BYTES = { toBoard: 90, toHost: 76 };

const DAMAGES: Record<string, (random: Random) => Damage> = {
  drop: () => () => [],
  flip: (random) => (byte) => [byte ^ (1 << random.below(8))],
  add: (random) => (byte) => [[SLIP.end, SLIP.escape, 0, random.below(256)][random.below(4)], byte],
};
const KINDS = Object.keys(DAMAGES).flatMap((damage) =>
  (['toBoard', 'toHost'] as const).map((way) => ({ damage, way })),
);

/** It outlasts the host's patience, so it is polled. */
const LONG_SEARCH: Job = { kind: 'search', position: START_POSITION, depth: 5, nodeLimit: 2000 };
const JOBS = [...mixedJobs(32), LONG_SEARCH];

test('over a thousand link faults give no wrong answer and no hang, and every retry succeeds', async () => {
  const answers = answersTo(JOBS);
  const struck: Record<string, number> = {};
  const symptoms: Record<string, number> = {};
  const count = (counts: Record<string, number>, key: string) => (counts[key] = (counts[key] ?? 0) + 1);

  function plant(line: SimulatedLine, { damage, way }: (typeof KINDS)[number], random: Random) {
    line[way] = once(random.below(LEAST_BYTES[way]), (byte) => {
      count(struck, `${damage} ${way}`);
      return DAMAGES[damage](random)(byte);
    });
  }

  let next = 0;
  await withLines(128, 2_000_000, async (line) => {
    const device = await line.open({ epoch: 250 });
    while (next < TRIALS) {
      const trial = next++;
      const random = new Random(trial + 1);
      const chosen = [0, 1].map(() => random.below(JOBS.length - 1));
      const kind = KINDS.at(trial % (KINDS.length + 1));
      if (!kind || trial % 20 === 0) chosen[random.below(2)] = JOBS.length - 1;
      if (kind) plant(line, kind, random);
      else line.resetAfter = 1 + random.below(4000);

      const results = await Promise.all(chosen.map((index) => device.run(JOBS[index])));
      expect(results.map(withoutEffort), `trial ${trial}`).toEqual(chosen.map((index) => answers[index]));
      if (!kind && line.resetAfter === Infinity) count(struck, 'reset');
      line.toBoard = line.toHost = intact;
    }
    for (const { symptom } of line.faults) count(symptoms, symptom);
    await device.close();
  });

  expect(Object.values(struck)).toEqual(new Array(7).fill(TRIALS / 7));
  // Both ways of noticing are at work: a damaged reply, and a request that the core never saw.
  expect(symptoms.garbage).toBeGreaterThan(400);
  expect(symptoms.dropped).toBeGreaterThan(400);
});
