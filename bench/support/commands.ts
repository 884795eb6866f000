/** The built `cassius` command and a NATS server, as processes of their own. */
import { cpus, loadavg } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { runProgram, type RunningProgram, spawnProgram } from '../../src/platform/processes.ts';

const MAIN = join(import.meta.dirname, '../../dist/app/cli/main.js');

export function describeComputer(): string {
  return `${cpus()[0].model}, ${cpus().length} cores, load ${loadavg()[0]}; Node ${process.version}`;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function cassiusJson<Report>(...args: string[]): Promise<Report> {
  return JSON.parse((await runProgram(process.execPath, [MAIN, ...args, '--json'])).stdout) as Report;
}

async function firstMatch(stream: Readable, pattern: RegExp): Promise<string[]> {
  for await (const line of createInterface(stream)) {
    const match = pattern.exec(line);
    if (match) return (stream.resume(), match);
  }
  throw new Error(`A program ended before it printed ${pattern}.`);
}

/** A server on loopback, with so many workers on the model. */
export async function withCluster<Result>(
  workers: number,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  // Debian installs the server off an ordinary user's PATH.
  const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
  const server = await spawnProgram('nats-server', ['-a', '127.0.0.1', '-p', '-1'], { env });
  const programs: RunningProgram[] = [server];
  try {
    const [, port] = await firstMatch(server.child.stderr, /client connections on .*:(\d+)/);
    const url = `nats://127.0.0.1:${port}`;
    while (programs.length <= workers) {
      const worker = await spawnProgram(process.execPath, [
        MAIN,
        'worker',
        '--nats',
        url,
        '--device',
        'model',
      ]);
      programs.push(worker);
      await firstMatch(worker.child.stdout, /serves/);
    }
    return await use(url);
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
  }
}
