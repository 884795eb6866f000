import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mapInOrder } from '../../src/platform/inOrder.ts';

function* naturals() {
  for (let number = 0; ; number++) yield number;
}

test('results keep the order of the items, with the given number in progress', async () => {
  const items = Array.from({ length: 50 }, (_, index) => index);
  const results = [];
  let [active, most] = [0, 0];
  const work = async (item: number) => {
    most = Math.max(most, ++active);
    for (let wait = (item * 7) % 5; wait >= 0; wait--) await turn();
    active--;
    return item;
  };
  for await (const result of mapInOrder(items, 4, work)) results.push(result);
  expect([results, most]).toEqual([items, 4]);
});

test('work goes on behind a slow item, but not without bound', async () => {
  let started = 0;
  const results = mapInOrder(naturals(), 2, async (item) => {
    started++;
    if (item === 0) await turn();
    return started;
  })[Symbol.asyncIterator]();
  const { value: startedMeanwhile } = await results.next();
  await results.return(undefined);
  expect(startedMeanwhile).toBeGreaterThan(50);
  expect(startedMeanwhile).toBeLessThan(70);
});

test('a result comes while the source still waits for more', async () => {
  async function* stalled() {
    yield 1;
    await new Promise(() => undefined);
  }
  const results = mapInOrder(stalled(), 4, async (item) => item)[Symbol.asyncIterator]();
  expect((await results.next()).value).toBe(1);
});

test('the source is closed when the results are no longer wanted', async () => {
  let isClosed = false;
  function* source() {
    try {
      yield* naturals();
    } finally {
      isClosed = true;
    }
  }
  for await (const result of mapInOrder(source(), 2, async (item) => item)) if (result === 3) break;
  await turn();
  expect(isClosed).toBe(true);
});

test.each(['source', 'work'])('an error of the %s comes after the results before it', async (culprit) => {
  function* source() {
    yield* [0, 1];
    if (culprit === 'source') throw new Error(culprit);
    yield* [2, 3];
  }
  const results: number[] = [];
  const work = (item: number) => (item < 2 ? turn(item) : Promise.reject(new Error(culprit)));
  const drain = async () => {
    for await (const result of mapInOrder(source(), 8, work)) results.push(result);
  };
  await expect(drain()).rejects.toThrow(culprit);
  expect(results).toEqual([0, 1]);
});
