import { createInterface } from 'node:readline';
import { ToolError } from '../../../platform/errors.ts';
import { type RunningProgram, spawnProgram } from '../../../platform/processes.ts';

export interface PseudoTerminal {
  /** What a host opens as its serial port. */
  readonly path: string;
  /** Its standard input and output are the far end of the line. */
  readonly socat: RunningProgram;
}

const HINT = 'A virtual board needs it for its pseudo-terminal: install the package socat.';

export async function openPseudoTerminal(): Promise<PseudoTerminal> {
  const socat = await spawnProgram('socat', ['-d', '-d', 'PTY,raw,echo=0', 'STDIO'], { hint: HINT });
  let path: string | undefined;
  let lastLine = '';
  return new Promise((resolve, reject) => {
    createInterface(socat.child.stderr).on('line', (line) => {
      path ??= /PTY is (\S+)/.exec(line)?.[1];
      if (/ E /.test(line)) lastLine = line;
      if (path !== undefined && line.includes('starting data transfer')) resolve({ path, socat });
    });
    void socat.exited.then(() => reject(new ToolError(`socat made no pseudo-terminal. ${lastLine}`.trim())));
  });
}
