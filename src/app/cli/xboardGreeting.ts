/** An XBoard GUI gives an engine 2 s for its first feature, and loading can take longer. This imports nothing of ours. */
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';

/** A GUI greets an engine as it starts it, so the lines are there by now, or very soon. */
const PATIENCE_MS = 250;

/** Asks for time if the input starts with XBoard's greeting, and leaves the input as it was. */
export async function answerGreeting(input: Readable, output: Writable): Promise<void> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  let head = Buffer.alloc(0);
  while (/^\s*(xboard\s*)?$/.test(head.toString())) {
    if (!(await once(input, 'readable', stop).catch(() => false)) || input.readableLength === 0) break;
    head = Buffer.concat([head, input.read(input.readableLength) as Buffer]);
  }
  clearTimeout(timer);
  if (head.length > 0) input.unshift(head);
  if (/^\s*(xboard\s+)?protover\b/.test(head.toString())) output.write('feature done=0\n');
}
