import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CoreFault } from '../../../src/host/device/coreFault.ts';
import { InputError, ToolError } from '../../../src/platform/errors.ts';
import { HELLO, openScripted, scripted } from './scriptedCore.ts';

async function turns(count: number) {
  while (count-- > 0) await nextTurn();
}

describe('opening', () => {
  test('refuses a core of another design', async () => {
    const opening = openScripted({ expected: { ...HELLO, hash: '00000000000000ff' } });
    await expect(opening).rejects.toThrow(
      /its hash is 0000000000000001, and this design's is 00000000000000ff/,
    );
    await expect(opening).rejects.toMatchObject({ name: 'ToolError' });
  });

  test('faults a core that misdescribes itself, or never says hello', async () => {
    const misdescribed = new CoreFault('garbage', "gives its maxDepth as 63, not the design's 31");
    await expect(openScripted({ expected: { ...HELLO, maxDepth: 31 } })).rejects.toThrow(misdescribed);
    const silent = new CoreFault('silent', 'did not answer hello within 10000 cycles');
    await expect(openScripted({ greets: false })).rejects.toThrow(silent);
  });
});

describe('a sound core', () => {
  test('gets more jobs than there are tags, several at once, and never more than its buffer holds', async () => {
    const { device, cores } = await openScripted();
    const depths = Array.from({ length: 600 }, (_, index) => index % 3);
    const results = await Promise.all(depths.map((depth) => device.run(scripted(depth))));
    expect(results.map(({ leaves }) => leaves)).toEqual(depths);
    expect(cores[0].mostBytesHeld).toBe(88);
  });

  test('is refilled while another lane is still at work', async () => {
    const { device } = await openScripted({ lanes: 2 });
    await Promise.all([9, 2, 2, 2].map((depth) => device.run(scripted(depth))));
    await Promise.all([9, 4, 4].map((depth) => device.run(scripted(depth))));
    expect(device.elapsedCycles()).toBe(11_000 + 9000);
  });

  test('is not clocked while idle', async () => {
    const { device, log } = await openScripted();
    await device.run(scripted(1));
    const before = [log.runs, device.elapsedCycles()];
    await turns(10);
    expect([log.runs, device.elapsedCycles()]).toEqual(before);
  });

  test('may search for many polls, and spend its budget to the last cycle', async () => {
    const { device } = await openScripted();
    expect(await device.run(scripted(60), { cycleBudget: 60_000 })).toMatchObject({ leaves: 60 });
    await expect(device.run(scripted(2), { cycleBudget: 1999 })).rejects.toMatchObject({
      symptom: 'overrun',
    });
  });

  test('has its jobs aborted whether they run, wait in the core, or wait in the host', async () => {
    const { device } = await openScripted();
    const stops = [0, 1, 2].map(() => new AbortController());
    const jobs = stops.map(({ signal }) => device.run(scripted(5, 'runOn'), { signal }));
    await turns(3);
    for (const index of [2, 1]) {
      stops[index].abort();
      expect(await jobs[index]).toEqual({ status: 'aborted', leaves: 0, movesMade: 0, cycles: 0 });
    }
    stops[0].abort();
    expect(await jobs[0]).toMatchObject({ status: 'aborted', leaves: 5 });
    expect(await device.run(scripted(1))).toMatchObject({ status: 'done', leaves: 1 });
  });

  test('can be aborted or reset at a chosen cycle', async () => {
    const { device, cores } = await openScripted();
    const aborted = await device.run(scripted(9), { abortAfterCycles: 1200 });
    expect(aborted).toMatchObject({ status: 'aborted', cycles: 1300 });
    const jobs = [device.run(scripted(3), { resetAfterCycles: 700 }), device.run(scripted(2))];
    expect(await Promise.all(jobs)).toMatchObject([{ leaves: 3 }, { leaves: 2 }]);
    expect([cores[0].resets, device.elapsedCycles()]).toEqual([2, 1300 + 700 + 5000]);
  });
});

describe('a broken core', () => {
  test.for([
    ['runOn', { cycleBudget: 5000 }, 'overrun', 'did not finish within its budget of 5000 cycles'],
    ['ignoreAbort', { abortAfterCycles: 100 }, 'overrun', 'did not stop within 10000 cycles of an abort'],
    ['freeze', {}, 'silent', 'hung: it did not answer a poll within 10000 cycles'],
    ['drop', {}, 'dropped', 'went idle without answering the request'],
    ['corrupt', {}, 'garbage', 'sent a frame with a bad CRC'],
    ['mistag', {}, 'garbage', 'sent a reply that no request asked for (perft, tag 130)'],
    ['refuse', {}, 'garbage', 'sent the status "invalid" for a sound perft request'],
    ['babble', {}, 'garbage', 'sent a frame with too many bytes'],
    ['goX', {}, 'undefined', 'drives X or Z on m_axis_tdata after reset'],
  ] as const)('%s fails that job alone', async ([deed, options, symptom, words]) => {
    const { device, cores } = await openScripted();
    const jobs = [device.run(scripted(1)), device.run(scripted(2, deed), options)];
    jobs.push(device.run(scripted(3)), device.run(scripted(4)));
    expect(await Promise.allSettled(jobs)).toMatchObject([
      { value: { leaves: 1 } },
      { reason: { name: 'CoreFault', symptom, message: `The core ${words}.` } },
      { value: { leaves: 3 } },
      { value: { leaves: 4 } },
    ]);
    expect(await device.run(scripted(5))).toMatchObject({ leaves: 5 });
    expect(cores[0].resets).toBe(2);
  });

  test('does not disturb the other lanes', async () => {
    const { device, cores } = await openScripted({ lanes: 2 });
    const jobs = [device.run(scripted(1, 'corrupt')), device.run(scripted(5))];
    expect(await Promise.allSettled(jobs)).toMatchObject([{ status: 'rejected' }, { value: { leaves: 5 } }]);
    expect(cores[1].resets).toBe(1);
  });

  test('has a fault between jobs laid to the next one', async () => {
    const { device } = await openScripted();
    await device.run(scripted(1, 'repeat'));
    await expect(device.run(scripted(1))).rejects.toMatchObject({ symptom: 'garbage' });
    expect(await device.run(scripted(2))).toMatchObject({ leaves: 2 });
  });
});

test('an unsound job or option is refused before it is sent', async () => {
  const { device } = await openScripted();
  const tooDeep = 'Cannot run this perft job: the depth must be a whole number from 0 to 63, not 64.';
  await expect(device.run(scripted(64))).rejects.toThrow(new InputError(tooDeep));
  await expect(device.run(scripted(1), { cycleBudget: NaN })).rejects.toThrow(
    'cycleBudget must be 0 or more',
  );
});

test.for(['close', 'failure'])('a %s rejects every job, now and later', async (end) => {
  const { device, log } = await openScripted();
  const jobs = Promise.allSettled([1, 2, 3].map(() => device.run(scripted(1, 'runOn'))));
  await turns(2);
  const reason = new ToolError(
    end === 'close' ? 'The scripted device was closed.' : 'The simulator has gone.',
  );
  if (end === 'close') await device.close();
  else log.failure = reason;
  expect(await jobs).toEqual(new Array(3).fill({ status: 'rejected', reason }));
  await expect(device.run(scripted(1))).rejects.toThrow(reason);
  expect(log.isClosed).toBe(end === 'close');
});
