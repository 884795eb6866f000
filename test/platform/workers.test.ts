import { expect, test } from 'vitest';
import { InputError, ToolError } from '../../src/platform/errors.ts';
import { WorkerClient } from '../../src/platform/workers.ts';

test('a worker answers, reports progress, keeps kinds of error, and is missed when it dies', async () => {
  const client = new WorkerClient<bigint | string, bigint, string>(
    new URL('./fixtures/doublingWorker.ts', import.meta.url),
  );
  const progress: string[] = [];
  const answers = [client.request(21n, (step) => progress.push(step)), client.request(2n)];
  expect(await Promise.all(answers)).toEqual([42n, 4n]);
  expect(progress).toEqual(['working']);
  await expect(client.request('input')).rejects.toBeInstanceOf(InputError);
  await expect(client.request('input')).rejects.toThrow('bad input');
  await expect(client.request('tool')).rejects.toBeInstanceOf(ToolError);
  await expect(client.request('exit')).rejects.toThrow('left with status 7');
  await expect(client.request(1n)).rejects.toBeInstanceOf(ToolError);
  await client.close();
});

test('a worker that cannot load is a ToolError', async () => {
  const client = new WorkerClient(new URL('./fixtures/missing.ts', import.meta.url));
  await expect(client.request(1)).rejects.toThrow(/worker thread failed.*missing/);
});
