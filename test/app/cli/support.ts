import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { Terminal } from '../../../src/app/cli/output/terminal.ts';
import { runCommand } from '../../../src/app/cli/program.ts';
import { temporaryFolder, writeWholeFile } from '../../../src/platform/files.ts';

interface Surroundings {
  readonly input?: string;
  readonly isTTY?: boolean;
  readonly env?: Record<string, string>;
}

/** Runs a command line in this process. */
export async function cassius(args: string[], { input = '', isTTY = false, env = {} }: Surroundings = {}) {
  const output = { stdout: '', stderr: '' };
  const sink = (name: keyof typeof output) => {
    const write = (chunk: Buffer, _: unknown, done: () => void) => {
      output[name] += chunk.toString();
      done();
    };
    return Object.assign(new Writable({ write }), { isTTY });
  };
  const stdin = Readable.from([Buffer.from(input)]);
  const status = await runCommand(
    args,
    new Terminal({ stdin, stdout: sink('stdout'), stderr: sink('stderr'), env }),
  );
  return { status, ...output };
}

/** Runs a command line with `--json`, and parses all that it prints. */
export async function cassiusJson(args: string[], surroundings?: Surroundings) {
  const { status, stdout, stderr } = await cassius([...args, '--json'], surroundings);
  if (stdout === '') throw new Error(`Status ${status} and no report: ${stderr}`);
  return { status, stderr, report: JSON.parse(stdout) };
}

export function scratchFile(name: string, contents: string | Uint8Array) {
  const path = join(temporaryFolder(), 'with a blank', name);
  writeWholeFile(path, contents);
  return path;
}
