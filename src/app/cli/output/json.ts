/** `--json`: one object, printed only once the work is done, so that an error never leaves half of it. */
import { appendFileSync, createReadStream } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../../../platform/errors.ts';
import { describeSystemError, temporaryFolder } from '../../../platform/files.ts';
import type { Terminal } from './terminal.ts';

const MAX_HELD_CHARACTERS = 1 << 20;

/** A list as long as the input. What does not fit in a little memory waits in a temporary file. */
export class JsonList {
  private held = '';
  private isEmpty = true;
  private file: string | null = null;

  add(value: object): void {
    this.held += `${this.isEmpty ? '' : ','}\n    ${JSON.stringify(value)}`;
    this.isEmpty = false;
    if (this.held.length > MAX_HELD_CHARACTERS) this.spill();
  }

  async print(terminal: Terminal): Promise<void> {
    terminal.write('[');
    for await (const chunk of this.file === null ? [] : createReadStream(this.file)) {
      terminal.write(chunk as Uint8Array);
      await terminal.drained();
    }
    terminal.write(this.isEmpty ? ']' : `${this.held}\n  ]`);
  }

  private spill(): void {
    try {
      this.file ??= join(temporaryFolder(), 'list.json');
      appendFileSync(this.file, this.held);
      this.held = '';
    } catch (error) {
      throw new ToolError(`Cannot keep the results in a temporary file: ${describeSystemError(error)}.`);
    }
  }
}

export async function printJson(terminal: Terminal, report: object): Promise<void> {
  let separator = '{';
  for (const [key, value] of Object.entries(report)) {
    terminal.write(`${separator}\n  ${JSON.stringify(key)}: `);
    if (value instanceof JsonList) await value.print(terminal);
    else terminal.write(JSON.stringify(value ?? null, null, 2).replaceAll('\n', '\n  '));
    separator = ',';
  }
  terminal.write('\n}\n');
}
