/** The Universal Chess Interface, as its description of April 2006 has it. */
import { NotationError } from '../../../../machine/chess/notationError.ts';
import { printable } from '../../../../platform/wording/printable.ts';
import type { Engine, EngineOption } from '../../engine.ts';
import { type Arrival, type Channel, commandsOf, type Dialogue, splitCommand, wordsOf } from '../dialogue.ts';
import { Scoresheet } from '../scoresheet.ts';
import type { Settings } from '../settings.ts';
import { readGo, readPosition, readSetOption } from './commands.ts';
import { optionLine } from './replies.ts';
import { Request } from './request.ts';

const ANALYSE_MODE: EngineOption = {
  name: 'UCI_AnalyseMode',
  description: 'Search even a book position or a forced move.',
  type: 'check',
  default: false,
};

export class UciDialogue implements Dialogue {
  /** Null after a `position` that was refused, so that the one before it is never searched in its place. */
  private game: Scoresheet | null = new Scoresheet();
  /** Each `go` that has no `bestmove` yet. */
  private readonly requests = new Set<Request>();
  /** The engine does one thing at a time, while the commands run ahead of it. */
  private work: Promise<void> = Promise.resolve();
  private isDebugging = false;
  private isAnalysing = false;

  private readonly commands = commandsOf({
    uci: () => this.introduce(),
    debug: (rest) => void (this.isDebugging = !wordsOf(rest).includes('off')),
    isready: () => this.getReady(),
    setoption: (rest) => this.setOption(rest),
    register: () => this.channel.send('registration checking', 'registration ok'),
    ucinewgame: () => this.inTurn(() => this.engine.newGame()),
    position: (rest) => this.setPosition(rest),
    go: (rest) => this.go(rest),
    stop: () => this.requests.forEach((request) => request.stop()),
    ponderhit: () => this.requests.forEach((request) => request.ponderHit()),
    quit: () => this.requests.forEach((request) => request.stop()),
  });

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly channel: Channel,
  ) {}

  /** No command waits for a search, so `quit` need not overtake any. */
  notice(line: string): Arrival {
    return this.parse(line)[0] === 'quit' ? 'quit now' : 'more';
  }

  async handle(line: string): Promise<void> {
    const [command, rest] = this.parse(line);
    if (this.isDebugging) this.tell(`${command === '' ? 'ignored' : 'received'}: ${line}`);
    await this.commands.get(command)?.(rest);
  }

  finish(): Promise<void> {
    this.stopEndless();
    return this.work;
  }

  report(message: string): void {
    this.tell(`error: ${message}`);
  }

  /** Unknown words before a command are skipped. */
  private parse(line: string): [command: string, rest: string] {
    for (const { 0: word, index } of line.matchAll(/\S+/g)) {
      if (this.commands.has(word)) return splitCommand(line.slice(index));
    }
    return ['', ''];
  }

  private tell(message: string): void {
    this.channel.send(`info string ${printable(message)}`);
  }

  /** Waits for the work only if no search stands before it. */
  private async inTurn(work: () => Promise<void> | void): Promise<void> {
    this.work = this.work.then(work).catch((error) => this.channel.fail(error));
    if (this.requests.size === 0) await this.work;
  }

  private introduce(): void {
    const options = [...this.settings.options, ANALYSE_MODE].map(optionLine);
    this.channel.send(
      `id name ${printable(this.engine.name)}`,
      'id author the Cassius project',
      ...options,
      'uciok',
    );
  }

  private async getReady(): Promise<void> {
    if (this.requests.size === 0) await this.inTurn(() => this.engine.prepare());
    this.channel.send('readyok');
  }

  private async setOption(text: string): Promise<void> {
    const { name, value } = readSetOption(text);
    if (name.toLowerCase() === ANALYSE_MODE.name.toLowerCase())
      this.isAnalysing = value.toLowerCase() === 'true';
    else await this.inTurn(() => this.settings.set(name, value));
  }

  private setPosition(text: string): void {
    try {
      this.game = readPosition(text, this.game, (message) => this.tell(`position: ${message}`));
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      this.game = null;
      this.report(`the position is refused: ${error.message}`);
    }
  }

  private go(text: string): void {
    const go = readGo(text, this.game?.position.turn ?? 'white', (message) => this.tell(`go: ${message}`));
    const limits = { ...go.limits, analyse: go.limits.analyse || this.isAnalysing };
    const request = new Request(this.game?.line() ?? null, { ...go, limits });
    this.stopEndless();
    this.requests.add(request);
    void this.inTurn(() =>
      request.run(this.engine, this.channel).finally(() => this.requests.delete(request)),
    );
  }

  private stopEndless(): void {
    for (const request of this.requests) if (request.isEndless) request.stop();
  }
}
