import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ToolError } from '../../platform/errors.ts';
import { removeQuietly, temporaryFolder, writeWholeFiles } from '../../platform/files.ts';
import { runProgram } from '../../platform/processes.ts';
import { WorkerClient } from '../../platform/workers.ts';

export interface YosysJob {
  /** Commands, one each. Never put a user's text here: `stageVerilog` gives commands that read it safely. */
  readonly script: readonly string[];
  /** What the script reads, by names without folders. */
  readonly files: Readonly<Record<string, string>>;
  /** Small files that the script writes, such as those of `tee -o`. Large results belong on standard output. */
  readonly outputs?: readonly string[];
}

export interface YosysOptions {
  /** Use the `yosys` on PATH, not the WebAssembly build that comes with Cassius. */
  readonly native?: boolean;
  /** Told each pass as it starts. */
  readonly onProgress?: (pass: string) => void;
  readonly signal?: AbortSignal;
}

export interface YosysResult {
  /** What commands such as `write_json` write when given no file. The log is not in it. */
  readonly stdout: string;
  readonly warnings: readonly string[];
  /** Those of the job's `outputs` that were written. */
  readonly files: Readonly<Record<string, string>>;
}

/** What either build of Yosys is given, and gives back. */
export interface Invocation extends Required<Omit<YosysJob, 'script'>> {
  readonly args: readonly string[];
}

export interface Outcome extends Omit<YosysResult, 'warnings'> {
  readonly succeeded: boolean;
}

/** Yosys ran, and stopped with an error of its own. */
export class YosysError extends ToolError {
  constructor(readonly diagnostic: string) {
    super(`Yosys failed: ${diagnostic}`);
  }
}

const SCRIPT = 'script.ys';
const HINT = 'Install Yosys, or use the one that comes with Cassius.';
const PASS_HEADER = /^[\d.]+ (?:Executing )?(.*?)\.?$/;

/** Runs a script. The WebAssembly build gets a thread of its own, which is ended to give its memory back. */
export async function runYosys(job: YosysJob, options: YosysOptions = {}): Promise<YosysResult> {
  const messages: string[] = [];
  const onLine = (line: string): void => {
    const pass = PASS_HEADER.exec(line)?.[1];
    if (pass !== undefined) options.onProgress?.(pass);
    else if (line.trim()) messages.push(line);
  };
  const invocation = {
    args: ['-v', '2', '-s', SCRIPT],
    files: { ...job.files, [SCRIPT]: `${job.script.join('\n')}\n` },
    outputs: job.outputs ?? [],
  };
  options.signal?.throwIfAborted();
  const { succeeded, stdout, files } = await (options.native ? runNative : runBundled)(
    invocation,
    onLine,
    options.signal,
  );
  if (succeeded) return { stdout, files, warnings: messages };
  const first = messages.findIndex((line) => line.includes('ERROR: '));
  if (first < 0) throw new ToolError(`Yosys stopped without saying why. ${messages.at(-1) ?? ''}`.trim());
  throw new YosysError(messages.slice(first).join('\n').replace('ERROR: ', ''));
}

/** Names the build that `runYosys` would use, for reports and cache keys. */
export async function yosysVersion({ native }: YosysOptions = {}): Promise<string> {
  if (native) return (await runProgram('yosys', ['-V'], { hint: HINT })).stdout.trim();
  const manifest = fileURLToPath(new URL('../package.json', import.meta.resolve('@yowasp/yosys')));
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  return `Yosys ${version} (WebAssembly)`;
}

async function runBundled(
  invocation: Invocation,
  onLine: (line: string) => void,
  signal?: AbortSignal,
): Promise<Outcome> {
  const worker = new WorkerClient<Invocation, Outcome, string>(new URL('./yosysWorker.ts', import.meta.url), {
    // Yosys recurses over expressions and graphs.
    resourceLimits: { stackSizeMb: 64 },
  });
  const abort = (): void => void worker.close();
  signal?.addEventListener('abort', abort);
  try {
    return await worker.request(invocation, onLine);
  } finally {
    signal?.removeEventListener('abort', abort);
    await worker.close();
    signal?.throwIfAborted();
  }
}

async function runNative(
  invocation: Invocation,
  onLine: (line: string) => void,
  signal?: AbortSignal,
): Promise<Outcome> {
  const cwd = temporaryFolder();
  try {
    writeWholeFiles(cwd, invocation.files);
    const options = { cwd, signal, hint: HINT, allowFailure: true, onErrorLine: onLine };
    const { status, stdout } = await runProgram('yosys', invocation.args, options);
    const written = invocation.outputs.filter((name) => existsSync(join(cwd, name)));
    const files = Object.fromEntries(written.map((name) => [name, readFileSync(join(cwd, name), 'utf8')]));
    return { succeeded: status === 0, stdout, files };
  } finally {
    removeQuietly(cwd);
  }
}
