import { describe, expect, test } from 'vitest';
import { DevicePool } from '../../../src/host/cluster/devicePool.ts';
import { openEngine } from '../../../src/host/cluster/openEngine.ts';
import { Loans } from '../../../src/host/engine/search/loans.ts';
import { Scheduler } from '../../../src/host/engine/search/scheduler.ts';
import { Scope } from '../../../src/host/engine/search/scope.ts';
import { engineOn, VirtualBoards } from '../../../src/host/lab/scaling/virtualBoards.ts';
import { VirtualClock } from '../../../src/host/lab/scaling/virtualClock.ts';
import { brutus, COSTS, EXACT, FENS, gameOf, plain, virtualEngine } from '../engine/engines.ts';
import { clusterEngine } from './virtualCluster.ts';

describe('the scheduler', () => {
  /** Brothers that each take their index in time; it gives when each started, and which were called off. */
  async function share(workers, cutsOff) {
    const [clock, started, calledOff] = [new VirtualClock(), [], []];
    const search = (index, scope) =>
      new Promise((resolve) => {
        started[index - 1] = clock.now();
        clock.after(index, () => (scope.cancelled() && calledOff.push(index), resolve(index === cutsOff)));
      });
    await clock.until(new Scheduler(() => workers).share({ depth: 5, count: 6, search }, new Scope()));
    const endedAt = clock.now();
    await clock.until(new Promise((resolve) => clock.after(99, resolve)));
    return { started, calledOff, endedAt };
  }

  test('lets a worker pull the next move as soon as it is idle', async () => {
    expect(await share(1)).toEqual({ started: [0, 1, 3, 6, 10], calledOff: [], endedAt: 15 });
    expect(await share(2)).toEqual({ started: [0, 0, 1, 2, 4], calledOff: [], endedAt: 9 });
  });

  test('calls off the brothers of a cut-off, starts no more, and does not wait for them', async () => {
    expect(await share(3, 1)).toEqual({ started: [0, 0, 0], calledOff: [2, 3], endedAt: 1 });
  });
});

test('the oldest subtrees are called back, one for each idle worker, and only once they have lasted', async () => {
  const lent = async (idle, ...lengths) => {
    const clock = new VirtualClock();
    const loans = new Loans(clock, () => idle);
    const lend = (ms) =>
      loans.lend(new Scope(), 5, () => new Promise((done) => clock.after(ms, () => done(ms))));
    return clock.until(Promise.all(lengths.map(lend)));
  };
  expect(await lent(0, 50, 40)).toEqual([50, 40]);
  expect(await lent(1, 50, 40)).toEqual([null, 40]);
  expect(await lent(2, 1, 50, 40)).toEqual([1, null, null]);
});

test('a cluster gives the sequential score, and sooner', async () => {
  const fen = FENS[3];
  const options = { ...EXACT, CoreDepth: 1 };
  const [clock, limits] = [new VirtualClock(), { depth: 10 }];
  const engine = clusterEngine(plain, 4, { ...COSTS, oneWayMs: 0.05, hostMsPerMessage: 0.01 }, clock);
  for (const [name, value] of Object.entries(options)) engine.setOption(name, String(value));
  await clock.until(engine.prepare());
  const shared = await clock.until(engine.think(gameOf(fen), limits).decision);
  const alone = await virtualEngine({ design: plain, options }).think(gameOf(fen), limits);
  expect(shared.score).toBe(alone.score);
  expect(shared.elapsedMs).toBeLessThan(alone.elapsedMs);
});

describe('many boards', () => {
  test.each(FENS)('give the sequential score, with pruning and the table off: %s', async (fen) => {
    const options = { ...EXACT, CoreDepth: 1 };
    const scoreOn = async (count) =>
      (await virtualEngine({ design: plain, count, options }).think(gameOf(fen), { depth: 4 })).score;
    const sequential = await scoreOn(1);
    expect([await scoreOn(3), await scoreOn(16)]).toEqual([sequential, sequential]);
  });

  test('get the first move of the root to themselves, and are then all at work, never more', async () => {
    const { boards, clock, engine, think } = virtualEngine({
      count: 4,
      options: { IterativeDeepening: false },
    });
    await clock.until(engine.prepare());
    const [run, atOnce] = [boards.run.bind(boards), []];
    let running = 0;
    boards.run = (job, options) => (atOnce.push(++running), run(job, options).finally(() => running--));
    await think(gameOf(FENS[0]), { depth: 4 });
    expect(atOnce.slice(0, 5)).toEqual([1, 1, 2, 3, 4]);
    expect(Math.max(...atOnce)).toBe(4);
  });

  test('share the jobs of a pool, and finish sooner than one', async () => {
    const clock = new VirtualClock();
    const boards = [1, 2, 3].map(() => new VirtualBoards(brutus, 1, COSTS, clock));
    const engine = engineOn(new DevicePool(boards), brutus, clock);
    await clock.until(engine.prepare());
    const pooled = await clock.until(engine.think(gameOf(FENS[1]), { depth: 7 }).decision);
    const alone = await virtualEngine().think(gameOf(FENS[1]), { depth: 7 });
    expect(Math.min(...boards.map(({ jobs }) => jobs))).toBeGreaterThan(50);
    expect(pooled.elapsedMs).toBeLessThan(alone.elapsedMs * 0.7);
  });
});

test('threads give the sequential score, and stop when told', async () => {
  const engines = [1, 2].map((threads) => openEngine({ design: 'pocket', device: 'model', threads }));
  try {
    const scores = [];
    for (const engine of engines) {
      for (const [name, value] of Object.entries(EXACT)) engine.setOption(name, String(value));
      scores.push((await engine.think(gameOf(FENS[3], 'e1e2 c7b6'), { depth: 9 }).decision).score);
    }
    expect(scores[1]).toBe(scores[0]);
    const thinking = engines[1].think(
      gameOf(FENS[0]),
      {},
      ({ depth }) => depth === 3 && setImmediate(thinking.stop),
    );
    expect((await thinking.decision).depth).toBeGreaterThanOrEqual(3);
    expect((await engines[1].think(gameOf(FENS[2]), { depth: 2 }).decision).depth).toBe(2);
  } finally {
    await Promise.all(engines.map((engine) => engine.close()));
  }
});
