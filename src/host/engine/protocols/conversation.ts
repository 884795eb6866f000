/** Reads commands as they come, chooses the protocol, and gives them to its dialogue in order. */
import { lineBatches } from '../../../machine/chess/lines.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import { InputError } from '../../../platform/errors.ts';
import { withoutSecrets } from '../../../platform/secrets.ts';
import { type Chunks, decoded } from '../../../platform/text.ts';
import type { Engine } from '../engine.ts';
import { ConsoleDialogue, type ConsoleSetup } from './console/console.ts';
import type { Channel, Dialogue, Protocol } from './dialogue.ts';
import { Settings } from './settings.ts';
import { UciDialogue } from './uci/uci.ts';
import { XboardDialogue } from './xboard/xboard.ts';

export interface ConversationSetup extends ConsoleSetup {
  readonly input: Chunks;
  /** By default the first line decides, and the console gives way to `uci` or `xboard`. */
  readonly protocol?: Protocol;
  /** Set before the first command, as names and values. */
  readonly options: readonly (readonly [string, string])[];
  /** To standard error. */
  warn(message: string): void;
}

/** `abandoned`: the engine was still busy long after `quit`. */
export type ConversationEnd = 'finished' | 'abandoned';

/** How long `quit` waits for the commands before it, one of which may be building a simulator. */
const QUIT_GRACE_MS = 5000;
const OPENS_UCI = /^(uci|isready|ucinewgame|position|setoption|debug|register)(\s|$)|^go\s+\S/;
const OPENS_XBOARD = /^(xboard|protover)(\s|$)/;

function protocolOf(line: string): Protocol {
  return OPENS_UCI.test(line) ? 'uci' : OPENS_XBOARD.test(line) ? 'xboard' : 'console';
}

class Conversation {
  private readonly settings: Settings;
  private protocol: Protocol | undefined;
  private dialogue: Dialogue | undefined;
  private turns: Promise<void> = Promise.resolve();
  private isOver = false;
  private grace: NodeJS.Timeout | undefined;
  private readonly channel: Channel = {
    send: (...lines) => this.write(lines.map((line) => `${line}\n`).join('')),
    fail: (error) => this.fail(error),
  };

  constructor(
    private readonly engine: Engine,
    private readonly around: ConversationSetup,
    private readonly settle: (ending: ConversationEnd | Error) => void,
  ) {
    this.settings = new Settings(engine);
    for (const [name, value] of around.options) this.settings.set(name, value);
  }

  async listen(): Promise<void> {
    const { protocol, isInteractive, input } = this.around;
    if (protocol !== undefined || isInteractive) this.open(protocol ?? 'console');
    try {
      for await (const lines of lineBatches(decoded(input))) {
        if (lines.some(({ text }) => this.isOver || this.receive(text))) break;
      }
    } catch (error) {
      if (!(error instanceof NotationError)) return this.fail(error);
      return this.end(new InputError(`<stdin>:${error.line}: ${error.message}.`));
    }
    this.inTurn(() => this.dialogue?.finish());
    this.inTurn(() => this.end('finished'));
  }

  /** Says whether the line is the last. */
  private receive(line: string): boolean {
    // A person's empty line still gets a prompt.
    if (line === '' && !(this.around.isInteractive && this.protocol === 'console')) return false;
    const dialogue = this.dialogueFor(line);
    const arrival = dialogue.notice(line);
    if (arrival === 'quit now') this.grace = setTimeout(() => this.end('abandoned'), QUIT_GRACE_MS);
    this.inTurn(() => dialogue.handle(line));
    return arrival !== 'more';
  }

  private dialogueFor(line: string): Dialogue {
    const { dialogue } = this;
    if (!dialogue) return this.open(protocolOf(line));
    const mayChange = this.protocol === 'console' && this.around.protocol === undefined;
    if (!mayChange || (line !== 'uci' && line !== 'xboard')) return dialogue;
    this.inTurn(() => dialogue.finish());
    return this.open(line);
  }

  private open(protocol: Protocol): Dialogue {
    const { engine, settings, channel, around } = this;
    this.protocol = protocol;
    if (protocol === 'uci') return (this.dialogue = new UciDialogue(engine, settings, channel));
    if (protocol === 'xboard') return (this.dialogue = new XboardDialogue(engine, settings, channel));
    return (this.dialogue = new ConsoleDialogue(engine, settings, channel, {
      ...around,
      write: (text) => this.write(text),
    }));
  }

  private inTurn(work: () => Promise<void> | void): void {
    this.turns = this.turns.then(() => (this.isOver ? undefined : work())).catch((error) => this.fail(error));
  }

  private write(text: string): void {
    if (!this.isOver) this.around.write(text);
  }

  private fail(cause: unknown): void {
    if (this.isOver) return;
    const error = cause instanceof Error ? cause : new Error(String(cause));
    const isMistake = error instanceof InputError;
    // At the console, both outputs are the one screen.
    const isConsole = this.protocol === 'console';
    if (isMistake || !isConsole)
      this.dialogue?.report(withoutSecrets(error.message).replace(/\s*\n\s*/g, ' '));
    if (!isMistake) this.end(error);
    else if (!isConsole) this.around.warn(error.message);
  }

  private end(ending: ConversationEnd | Error): void {
    this.isOver = true;
    clearTimeout(this.grace);
    this.settle(ending);
  }
}

/**
 * Talks until `quit` or the end of the input. The caller closes the engine.
 * @throws ToolError if the device fails, once the other side has been told.
 */
export function converse(engine: Engine, setup: ConversationSetup): Promise<ConversationEnd> {
  return new Promise((resolve, reject) => {
    void new Conversation(engine, setup, (ending) =>
      ending instanceof Error ? reject(ending) : resolve(ending),
    ).listen();
  });
}
