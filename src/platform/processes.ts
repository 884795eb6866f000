/**
 * Child processes that never outlive us. Each leads a process group of its own, so that its children end
 * with it. A guardian kills the groups when our pipe to it closes, which needs no signal handler here and
 * so also covers worker threads, crashes and SIGKILL.
 */
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { ToolError } from './errors.ts';
import { describeSystemError } from './files.ts';

export interface SpawnOptions {
  readonly cwd?: string;
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** How to get the program, for the message that says it is missing. */
  readonly hint?: string;
}

export interface RunOptions extends SpawnOptions {
  readonly input?: string | Uint8Array;
  /** Told each line of both outputs as it comes. */
  readonly onLine?: (line: string) => void;
  /** Told each line of standard error alone. */
  readonly onErrorLine?: (line: string) => void;
  /** Resolve whatever the exit status, rather than throw a ToolError. */
  readonly allowFailure?: boolean;
  readonly signal?: AbortSignal;
}

export interface RunResult {
  /** Null when a signal ended the program. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunningProgram {
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit status, once the outputs have been read to their ends; null after a signal. */
  readonly exited: Promise<number | null>;
  /** Kills the program and all that it started, and waits for that. */
  stop(): Promise<void>;
}

const hasGroups = process.platform !== 'win32';
const GUARDIAN =
  'while read -r line; do live=$line; done; for group in $live; do kill -s KILL -- "-$group"; done';
const QUOTED_LINES = 20;

const running = new Set<ChildProcess>();
let guardian: ChildProcess | undefined;

function killGroup(child: ChildProcess): void {
  if (child.pid === undefined || !running.has(child)) return;
  try {
    process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}

function startGuardian(): ChildProcess {
  process.once('exit', () => running.forEach(killGroup));
  const child = spawn('/bin/sh', ['-c', GUARDIAN], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // Where there is no shell, the exit handler is all that we have.
  child.on('error', () => undefined).unref();
  child.stdin.on('error', () => undefined);
  if (child.stdin instanceof Socket) child.stdin.unref();
  return child;
}

function tellGuardian(): void {
  guardian ??= startGuardian();
  guardian.stdin?.write(`${[...running].map(({ pid }) => pid).join(' ')}\n`);
}

function startFailure(program: string, error: unknown, { cwd, hint }: SpawnOptions): ToolError {
  if (cwd !== undefined && !existsSync(cwd)) return new ToolError(`Cannot run ${program}: no folder ${cwd}.`);
  const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  const cause = missing ? 'it is not installed, or not on PATH' : describeSystemError(error);
  return new ToolError(`Cannot run ${program}: ${cause}.${hint ? ` ${hint}` : ''}`, { cause: error });
}

/** Starts a program with its three streams piped. No shell reads the arguments. */
export async function spawnProgram(
  program: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<RunningProgram> {
  try {
    const env = { ...process.env, ...options.env };
    const child = spawn(program, args, { cwd: options.cwd, env, detached: hasGroups });
    if (child.pid === undefined) await once(child, 'spawn');
    return watch(child);
  } catch (error) {
    throw startFailure(program, error, options);
  }
}

function watch(child: ChildProcessWithoutNullStreams): RunningProgram {
  running.add(child);
  tellGuardian();
  // A program that stops reading is reported through its exit status.
  child.stdin.on('error', () => undefined);
  child.once('exit', () => {
    killGroup(child);
    running.delete(child);
    tellGuardian();
  });
  const exited = new Promise<number | null>((resolve) => child.once('close', resolve));
  const stop = async (): Promise<void> => {
    killGroup(child);
    child.stdout.destroy();
    child.stderr.destroy();
    await exited;
  };
  return { child, exited, stop };
}

/** Runs a program to its end. A failure is a ToolError that quotes its last lines. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const { signal, onLine, onErrorLine } = options;
  signal?.throwIfAborted();
  const started = await spawnProgram(program, args, options);
  const abort = (): void => void started.stop();
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    const stream = started.child[name].setEncoding('utf8');
    stream.on('data', (text: string) => (output[name] += text));
    if (onLine) createInterface(stream).on('line', onLine);
  }
  if (onErrorLine) createInterface(started.child.stderr).on('line', onErrorLine);
  started.child.stdin.end(options.input);
  const status = await started.exited;
  signal?.removeEventListener('abort', abort);
  signal?.throwIfAborted();
  if (status === 0 || options.allowFailure) return { status, ...output };
  const ending =
    status === null ? `was ended by ${started.child.signalCode}` : `failed with status ${status}`;
  const lastLines = (output.stderr.trim() || output.stdout.trim()).split('\n').slice(-QUOTED_LINES);
  throw new ToolError([`${program} ${ending}.`, ...lastLines].join('\n').trim());
}
