import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { openDevice } from '../../../src/host/device/openDevice.ts';
import { START_POSITION as position } from '../../../src/machine/chess/fen.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { InputError } from '../../../src/platform/errors.ts';
import { folderWith, mixedJobs, open } from './support.ts';

const endless = { kind: 'search', position, depth: 40 } as const;

test('threads load the design for themselves, and give what the engine gives', async () => {
  const text = 'const off: boolean = false;\nexport default { evaluator: { terms: { pieceSquare: off } } };';
  const design = join(folderWith({ 'plain.ts': text }), 'plain.ts');
  const device = await open({ device: 'model', design, threads: 2 });
  const engine = new ReferenceEngine(await loadDesign(design));
  const jobs = mixedJobs(300);
  expect(await Promise.all(jobs.map((job) => device.run(job)))).toEqual(jobs.map((job) => engine.run(job)));
  expect(device.elapsedCycles()).toBeNull();
});

test('a long search holds back no finished job, and can be aborted, as can one behind it', async () => {
  const device = await open({ device: 'model' });
  const quick = { kind: 'perft', position, depth: 2 } as const;
  await Promise.all(new Array(20).fill(quick).map((job) => device.run(job)));
  const [running, queued] = [new AbortController(), new AbortController()];
  const before = device.run(quick);
  const [first, second] = [running, queued].map(({ signal }) => device.run(endless, { signal }));
  const after = device.run(quick);

  expect(await before).toMatchObject({ leaves: 400 });
  expect((await device.run({ kind: 'moves', position })).moves).toHaveLength(20);
  queued.abort();
  const unstarted = {
    status: 'aborted',
    score: -32767,
    bestMove: null,
    nodes: 0,
    movesMade: null,
    cycles: null,
  };
  expect(await second).toEqual(unstarted);
  running.abort();
  expect(await first).toMatchObject({ status: 'aborted' });
  expect(await after).toMatchObject({ status: 'done', leaves: 400 });
  expect(await device.run(endless, { signal: running.signal })).toEqual(unstarted);

  const doomed = expect(device.run(endless)).rejects.toThrow('The model device was closed.');
  await sleep(1);
  await device.close();
  await doomed;
});

test('a stream of short jobs leaves the event loop its turns', async () => {
  const device = await open({ device: 'model' });
  let hadTurn = false;
  setImmediate(() => (hadTurn = true));
  for (let count = 0; count < 2000; count++) await device.run({ kind: 'evaluate', position });
  expect(hadTurn).toBe(true);
});

test.for([
  [{ device: 'fpga' }, 'There is no device "fpga". Choose from model, sim, verilator, icarus, serial:PATH.'],
  [{ lanes: 64 }, 'The number of lanes must be 1 or 128, not 64.'],
  [{ lanes: 128 }, 'Only sim has 128 lanes; model has one.'],
  [{ threads: 0 }, 'The number of threads must be from 1 to 256, not 0.'],
  [{ backPressure: 1 }, 'The back-pressure must be from 0 to 0.9, not 1.'],
  [{ seed: 0.5 }, 'The seed must be a whole number, not 0.5.'],
  [{ rtl: { top: 'a', files: {} } }, 'The model does not run Verilog; choose sim, verilator or icarus.'],
] as [object, string][])('openDevice refuses %j', async ([change, message]) => {
  await expect(openDevice({ device: 'model', design: 'brutus', ...change })).rejects.toThrow(
    new InputError(message),
  );
});
