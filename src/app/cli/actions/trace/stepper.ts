/** `trace --interactive`: a command a line, so that it works on any terminal and from a script. */
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { quote } from '../../../../platform/wording/printable.ts';
import { momentAt } from '../../../explorer/run/moment.ts';
import type { Run, Stride } from '../../../explorer/run/run.ts';
import type { Terminal } from '../../output/terminal.ts';
import { detailOf } from './detail.ts';

const HELP = 'Enter or c: next cycle, m: move, n: node. C, M, N: back. A number: that cycle. q: quit.';
const STRIDE_KEYS = new Map<string, Stride>([
  ['', 'cycle'],
  ['c', 'cycle'],
  ['m', 'move'],
  ['n', 'node'],
]);

function cycleAfter(run: Run, cycle: number, command: string): number | null {
  if (/^\d+$/.test(command)) return Math.min(Number(command), run.lastCycle);
  const stride = STRIDE_KEYS.get(command.toLowerCase());
  return stride ? run.stepFrom(cycle, stride, command === command.toLowerCase() ? 1 : -1) : null;
}

export async function stepByHand(
  run: Run,
  start: number,
  array: string | null,
  terminal: Terminal,
): Promise<void> {
  let cycle = start;
  const show = (): void =>
    terminal.print(...detailOf(momentAt(run, cycle), array), terminal.paint('dim', HELP), '');
  show();
  for await (const line of createInterface({ input: Readable.from(terminal.input()) })) {
    const command = line.trim();
    if (command.toLowerCase() === 'q') return;
    const next = cycleAfter(run, cycle, command);
    if (next === null) terminal.warn(`There is no command ${quote(command)}. ${HELP}`);
    else {
      cycle = next;
      show();
    }
  }
}
