import { openDevice } from '../../../host/device/openDevice.ts';
import { converse } from '../../../host/engine/protocols/conversation.ts';
import type { Protocol } from '../../../host/engine/protocols/dialogue.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { legalMoves, play } from '../../../machine/chess/rules.ts';
import { formatSan } from '../../../machine/chess/san.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { InputError } from '../../../platform/errors.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import type { Outcome } from '../command.ts';
import { type EngineFlags, engineFor, optionPairs } from '../engineSetup.ts';
import type { Terminal } from '../output/terminal.ts';

export interface EngineOptions extends EngineFlags {
  readonly protocol?: Protocol;
}

/** On the model, since the engine holds its own device, and a serial port has room for one user. */
async function* perft(position: Position, depth: number, signal: AbortSignal): AsyncGenerator<string, void> {
  const model = await openDevice({ device: 'model', design: DEFAULT_PRESET });
  try {
    let total = 0;
    for (const move of legalMoves(position)) {
      const job = { kind: 'perft', position: play(position, move), depth: depth - 1 } as const;
      const { status, leaves } = await model.run(job, { signal });
      if (status !== 'done') {
        yield 'Stopped.';
        return;
      }
      total += leaves;
      yield `  ${formatSan(position, move).padEnd(8)}${grouped(leaves).padStart(15)}`;
    }
    yield `${counted(total, 'leaf', 'leaves')} at depth ${depth}, on model.`;
  } finally {
    await model.close();
  }
}

export async function run(options: EngineOptions, terminal: Terminal): Promise<Outcome> {
  if (options.json) throw new InputError('engine speaks UCI or XBoard, so it has no --json.');
  const engine = await engineFor(options, terminal);
  const input = terminal.input();
  try {
    const ending = await converse(engine, {
      input,
      isInteractive: 'isTTY' in input && input.isTTY === true,
      protocol: options.protocol,
      options: optionPairs('--option', options.option),
      perft,
      write(text) {
        // An answer means that any build is over.
        terminal.progress.stop();
        terminal.write(text);
      },
      warn: (message) => terminal.warn(message),
    });
    // Closing would wait for the build of a simulator, which can take minutes. Exiting ends its processes.
    if (ending === 'abandoned') process.exit(0);
  } finally {
    await engine.close();
  }
  return 'passed';
}
