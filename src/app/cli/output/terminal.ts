import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { styleText } from 'node:util';
import { withoutSecrets } from '../../../platform/secrets.ts';
import { Progress, type Output } from './progress.ts';

/** The part of `process` that a command may touch, so that tests can run one in their own process. */
export interface Streams {
  readonly stdin: Readable;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Readonly<Record<string, string | undefined>>;
}

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Results go to standard output; progress, warnings and errors go to standard error. */
export class Terminal {
  readonly progress: Progress;

  constructor(private readonly streams: Streams) {
    this.progress = new Progress(streams.stderr, this.isScreen(streams.stderr));
  }

  input(): AsyncIterable<Uint8Array> {
    return this.streams.stdin;
  }

  write(text: string | Uint8Array): void {
    if (this.streams.stdout.isTTY) this.progress.erase();
    this.streams.stdout.write(text);
  }

  print(...lines: readonly string[]): void {
    this.write(lines.map((line) => `${line}\n`).join(''));
  }

  printTable([titles, ...rows]: readonly string[]): void {
    this.print(this.paint('dim', titles), ...rows);
  }

  printHeading(text: string): void {
    this.print(this.paint('bold', text), '');
  }

  /** Waits for a slow reader, so that output does not pile up in memory. */
  async drained(): Promise<void> {
    if (this.streams.stdout.writableNeedDrain) await once(this.streams.stdout, 'drain');
  }

  writeError(text: string): void {
    this.progress.erase();
    this.streams.stderr.write(withoutSecrets(text));
  }

  warn(message: string): void {
    this.writeError(`${this.paint('yellow', 'warning:', this.streams.stderr)} ${message}\n`);
  }

  fail(message: string): void {
    this.writeError(`${this.paint('red', 'error:', this.streams.stderr)} ${message}\n`);
  }

  paint(style: Style, text: string, output: Output = this.streams.stdout): string {
    const hasColour = this.isScreen(output) && !this.streams.env.NO_COLOR;
    return hasColour ? styleText(style, text, { validateStream: false }) : text;
  }

  private isScreen(output: Output): boolean {
    return output.isTTY === true && this.streams.env.TERM !== 'dumb';
  }
}
