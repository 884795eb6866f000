#!/usr/bin/env node
import { constants } from 'node:os';
import { describeSystemError } from '../../platform/files.ts';
import { runShutdownHooks } from '../../platform/shutdownHooks.ts';
import { Terminal } from './output/terminal.ts';
import { answerGreeting } from './xboardGreeting.ts';

const args = process.argv.slice(2);
const maySpeakXboard =
  args.includes('engine') && !args.some((arg) => /^(--protocol=)?(uci|console)$/.test(arg));
if (maySpeakXboard && !process.stdin.isTTY) await answerGreeting(process.stdin, process.stdout);
const { EXIT, runCommand } = await import('./program.ts');

const terminal = new Terminal(process);

/** Leaves by `process.exit`, so that temporary folders go, with the status that a shell gives the signal. */
function leaveOn(signal: keyof typeof constants.signals): never {
  terminal.progress.stop();
  process.exit(128 + constants.signals[signal]);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  // A second signal finds no hook left, and so does not wait.
  process.on(signal, () => void (runShutdownHooks()?.then(() => leaveOn(signal)) ?? leaveOn(signal)));
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') leaveOn('SIGPIPE');
  terminal.fail(`Cannot write to standard output: ${describeSystemError(error)}.`);
  process.exit(EXIT.toolFailed);
});
// With standard error closed there is nobody to tell, and the work can go on.
process.stderr.on('error', () => undefined);

process.exitCode = await runCommand(args, terminal);
// A pipe that --first or an error left unread would keep the process waiting.
process.stdin.destroy();
