/** The console, in which a person plays the engine. */
import { homedir } from 'node:os';
import { formatFen, parseFen } from '../../../../machine/chess/fen.ts';
import { NotationError } from '../../../../machine/chess/notationError.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { legalMoves } from '../../../../machine/chess/rules.ts';
import { describeMove, formatSan, looksLikeMove } from '../../../../machine/chess/san.ts';
import { InputError } from '../../../../platform/errors.ts';
import { printable, quote } from '../../../../platform/wording/printable.ts';
import type { Decision, Engine, Limits } from '../../engine.ts';
import {
  type Arrival,
  type Channel,
  commandsOf,
  type Dialogue,
  numberOf,
  splitCommand,
} from '../dialogue.ts';
import { HINT_LIMITS, Search } from '../search.ts';
import type { Settings } from '../settings.ts';
import { appendGame, ConsoleGame } from './consoleGame.ts';
import {
  describeDecision,
  describeLimits,
  describeOptions,
  describeTurn,
  describeVariation,
  drawBoard,
  HELP,
} from './screen.ts';

export interface ConsoleSetup {
  /** A person is typing, and gets a greeting and a prompt. */
  readonly isInteractive: boolean;
  /** To standard output. */
  write(text: string): void;
  /** Gives its report line by line, and ends early on the signal. */
  perft(position: Position, depth: number, signal: AbortSignal): AsyncIterable<string>;
}

const LEVELS: readonly Limits[] = [
  ...[1, 2, 3, 5].map((depth) => ({ depth })),
  ...[250, 1000, 5000, 30_000].map((moveTimeMs) => ({ moveTimeMs })),
];
const FIRST_LEVEL = 6;
const MAX_DEPTH = 60;
const QUITS = /^(quit|exit)$/i;
const STOPS = /^(stop|\?)$/i;

function countOf(text: string, command: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InputError(`${command} takes a whole number from 1 to ${most}.`);
}

/** As typed first, so that `bxc4` is the pawn's capture where there is one, and else the bishop's. */
function spellingsOf(text: string): string[] {
  const small = text.toLowerCase();
  return [text, small, small.replace(/^[nbrqk]/, (piece) => piece.toUpperCase())].filter(looksLikeMove);
}

/** No shell has read the line, so its quotes and its `~` are still there. */
function pathOf(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=[/\\])/, () => homedir());
}

export class ConsoleDialogue implements Dialogue {
  private game = new ConsoleGame();
  private limits = LEVELS[FIRST_LEVEL - 1];
  private isFlipped = false;
  private posts = false;
  /** Ends what the present command is doing. */
  private interruption = new AbortController();
  private analysis: Search | undefined;

  private readonly commands = commandsOf({
    help: () => this.channel.send(...HELP),
    go: () => this.go(),
    force: () => void (this.game.replies = false),
    undo: () => this.showAfter(() => this.game.undo()),
    hint: () => this.hint(),
    analyze: () => this.analyse(),
    analyse: () => this.analyse(),
    draw: () => (this.game.offerDraw() ? this.show() : this.channel.send('Cassius plays on.')),
    resign: () => this.showAfter(() => this.game.resign()),
    new: () => this.start(),
    fen: (fen) => (fen === '' ? this.channel.send(formatFen(this.position)) : this.setUp(fen)),
    board: () => this.show(),
    flip: () => this.showAfter(() => (this.isFlipped = !this.isFlipped)),
    moves: () => this.listMoves(),
    book: async () => this.channel.send(...(await this.settings.describeBook(this.position))),
    level: (level) => this.setLimits(LEVELS[countOf(level, 'level', LEVELS.length) - 1]),
    time: (seconds) => this.setTime(numberOf(seconds) ?? 0),
    depth: (depth) => this.setLimits({ depth: countOf(depth, 'depth', MAX_DEPTH) }),
    post: () => void (this.posts = true),
    nopost: () => void (this.posts = false),
    perft: (depth) => this.perft(countOf(depth, 'perft', MAX_DEPTH)),
    pgn: () => this.setup.write(this.game.pgn(this.engine.name)),
    save: (path) => this.save(pathOf(path)),
    options: () => this.channel.send(...describeOptions(this.settings.options)),
    set: (rest) => this.settings.assign(rest),
  });

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly channel: Channel,
    private readonly setup: ConsoleSetup,
  ) {
    if (!setup.isInteractive) return;
    channel.send(`${printable(engine.name)}. Type a move, go to play Black, or help.`);
    this.show();
    this.prompt();
  }

  private get position(): Position {
    return this.game.game.position;
  }

  /** A script's `quit` comes early only because it was piped, so it waits its turn. */
  notice(line: string): Arrival {
    const isQuit = QUITS.test(line);
    const isUrgent = isQuit && this.setup.isInteractive;
    if (isUrgent || STOPS.test(line)) this.interruption.abort();
    return isUrgent ? 'quit now' : isQuit ? 'quit' : 'more';
  }

  async handle(line: string): Promise<void> {
    await this.finish();
    if (QUITS.test(line)) return;
    this.interruption = new AbortController();
    const [command, rest] = splitCommand(line);
    try {
      const handler = this.commands.get(command.toLowerCase());
      if (handler) await handler(rest);
      else if (line !== '' && !STOPS.test(line)) await this.play(line.replace(/^\d+\.+\s*/, ''));
    } catch (error) {
      this.channel.fail(error instanceof NotationError ? new InputError(`${error.message}.`) : error);
    }
    if (!this.analysis) this.prompt();
  }

  async finish(): Promise<void> {
    await this.analysis?.cancel();
    this.analysis = undefined;
  }

  report(message: string): void {
    this.channel.send(printable(message));
  }

  private prompt(): void {
    if (this.setup.isInteractive) this.setup.write('> ');
  }

  private show(): void {
    const verdict = this.game.verdict();
    const state = verdict ? `${verdict.reason}: ${verdict.result}.` : describeTurn(this.position);
    this.channel.send(...drawBoard(this.game.game, this.isFlipped), state);
  }

  private showAfter(change: () => void): void {
    change();
    this.show();
  }

  private start(position?: Position): void {
    this.game = new ConsoleGame(position);
    this.engine.newGame();
    this.show();
  }

  private setUp(fen: string): void {
    this.start(parseFen(fen, (message) => this.report(`Warning: ${message}.`)));
  }

  private async play(text: string): Promise<void> {
    const { game, replies } = this.game;
    const spellings = spellingsOf(text);
    if (spellings.length === 0)
      throw new InputError(`${quote(text)} is neither a move nor a command. Type help.`);
    this.game.checkIsOn();
    game.play(game.read(spellings.find((spelling) => game.isMove(spelling)) ?? spellings[0]));
    if (replies && !this.game.verdict()) await this.go();
    else this.show();
  }

  private search(limits: Limits, posts: boolean): Search {
    const { position } = this;
    return new Search(this.engine, this.channel, this.game.game.line(), limits, (variation) => {
      if (posts && variation.bound === 'exact') this.channel.send(describeVariation(position, variation));
    });
  }

  private async decide(limits: Limits, posts: boolean): Promise<Decision | null> {
    this.game.checkIsOn();
    const { signal } = this.interruption;
    await this.engine.prepare();
    const search = this.search(limits, posts);
    if (signal.aborted) search.stop();
    signal.addEventListener('abort', () => search.stop());
    return search.decision;
  }

  private async go(): Promise<void> {
    this.game.replies = true;
    const decision = await this.decide(this.limits, this.posts);
    if (!decision?.bestMove) return;
    this.channel.send(describeDecision(this.position, decision.bestMove, decision));
    this.showAfter(() => this.game.playFor(decision));
  }

  private async hint(): Promise<void> {
    const decision = await this.decide(HINT_LIMITS, false);
    if (decision) this.channel.send(`Hint: ${describeMove(this.position, decision.bestMove)}`);
  }

  private analyse(): void {
    this.channel.send('Analysing, until stop or another command.');
    this.analysis = this.search({ analyse: true }, true);
  }

  private listMoves(): void {
    const moves = legalMoves(this.position).map((move) => formatSan(this.position, move));
    this.channel.send(moves.sort().join(' ') || 'There is no legal move.');
  }

  private setTime(seconds: number): void {
    if (seconds < 0.001 || seconds > 86_400) throw new InputError('time takes seconds, from 0.001 to 86400.');
    this.setLimits({ moveTimeMs: 1000 * seconds });
  }

  private setLimits(limits: Limits): void {
    this.limits = limits;
    this.channel.send(describeLimits(limits));
  }

  private async perft(depth: number): Promise<void> {
    for await (const line of this.setup.perft(this.position, depth, this.interruption.signal))
      this.channel.send(line);
  }

  private save(path: string): void {
    if (path === '') throw new InputError('save takes the name of a file.');
    appendGame(path, this.game.pgn(this.engine.name));
    this.channel.send(`Saved the game in ${printable(path)}.`);
  }
}
