import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { ToolError } from '../../src/platform/errors.ts';
import { runProgram } from '../../src/platform/processes.ts';

function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // A container's first process may never collect the dead.
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test('arguments and input reach the program as they are', async () => {
  expect((await runProgram('echo', ['a  b', '$HOME; *'])).stdout).toBe('a  b $HOME; *\n');
  expect((await runProgram('cat', [], { input: 'text' })).stdout).toBe('text');
});

test('a missing or failing program is a ToolError that says why', async () => {
  const missing = runProgram('no-such-program', [], { hint: 'Install it.' });
  await expect(missing).rejects.toEqual(
    new ToolError('Cannot run no-such-program: it is not installed, or not on PATH. Install it.'),
  );
  const failing = ['-c', 'echo broken >&2; exit 4'];
  await expect(runProgram('sh', failing)).rejects.toThrow('sh failed with status 4.\nbroken');
  expect((await runProgram('sh', failing, { allowFailure: true })).status).toBe(4);
});

test('an abort ends the program', async () => {
  const controller = new AbortController();
  const run = runProgram('sleep', ['600'], { signal: controller.signal });
  controller.abort(new Error('enough'));
  await expect(run).rejects.toThrow('enough');
});

test.for(['SIGINT', 'SIGKILL'] as const)('%s leaves no child and no grandchild', async (signal) => {
  const script = fileURLToPath(new URL('./fixtures/parentOfSleepers.ts', import.meta.url));
  const parent = spawn(process.execPath, ['--import', 'tsx', script]);
  const [line] = await once(parent.stdout, 'data');
  const pids = String(line).trim().split(' ').map(Number);
  expect(pids.map(isAlive)).toEqual([true, true]);
  parent.kill(signal);
  await vi.waitFor(() => expect(pids.map(isAlive)).toEqual([false, false]), 30_000);
});
