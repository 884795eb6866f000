/** The Chess Engine Communication Protocol of XBoard and WinBoard, version 2. */
import { totalmem } from 'node:os';
import { parseFen, START_POSITION } from '../../../../machine/chess/fen.ts';
import { NotationError } from '../../../../machine/chess/notationError.ts';
import type { Position, UciMove } from '../../../../machine/chess/position.ts';
import { formatUci, legalMoves } from '../../../../machine/chess/rules.ts';
import { looksLikeMove } from '../../../../machine/chess/san.ts';
import { printable } from '../../../../platform/wording/printable.ts';
import { MAX_THREADS } from '../../../device/openDevice.ts';
import type { Engine } from '../../engine.ts';
import {
  type Arrival,
  type Channel,
  commandsOf,
  type Dialogue,
  numberOf,
  splitCommand,
} from '../dialogue.ts';
import { Scoresheet } from '../scoresheet.ts';
import type { Settings } from '../settings.ts';
import { Editor } from './editor.ts';
import { Player } from './player.ts';
import { featureLines } from './replies.ts';

/** `white` and `black` only ever say what the moves and `go` say too. */
const IGNORED = 'accepted rejected random computer name rating ics otim white black'.split(' ');

/** Answered with `Error (message): COMMAND`. */
class Refusal extends Error {}

function check(isRead: boolean): void {
  if (!isRead) throw new Refusal('bad arguments');
}

export class XboardDialogue implements Dialogue {
  private readonly player: Player;
  private editor: Editor | undefined;
  /** A move has come before ours, as from a script, and waits for it. */
  private isWaiting = false;

  private readonly commands = commandsOf({
    xboard: () => this.channel.send(''),
    protover: () => this.introduce(),
    new: () => this.newGame(),
    variant: (name) => check(name === 'normal'),
    quit: () => this.force(),
    force: () => this.force(),
    result: () => this.force(),
    exit: () => this.force(),
    go: () => this.go(),
    playother: () => this.playOther(),
    usermove: (move) => this.receiveMove(move),
    '?': () => this.moveNow(),
    ping: (number) => this.ping(number),
    level: (rest) => check(this.player.time.setLevel(rest, this.player.game.moves.length)),
    st: (rest) => check(this.player.time.setMoveTime(rest)),
    sd: (rest) => check(this.player.time.setDepth(rest)),
    time: (rest) => check(this.player.time.setRemaining(rest)),
    draw: () => void (this.player.acceptsDraw() && this.channel.send('offer draw')),
    setboard: (fen) => this.setBoard(() => parseFen(fen)),
    edit: () => this.edit(),
    undo: () => this.takeBack(1),
    remove: () => this.takeBack(2),
    hint: () => this.hint(),
    bk: () => this.showBook(),
    hard: () => this.setPondering(true),
    easy: () => this.setPondering(false),
    post: () => void (this.player.posts = true),
    nopost: () => void (this.player.posts = false),
    analyze: () => this.analyse(),
    '.': () => void (this.player.mode === 'analyse' && this.channel.send(this.player.status())),
    exclude: (moves) => this.chooseRootMoves(moves, 'add'),
    include: (moves) => this.chooseRootMoves(moves, 'delete'),
    memory: (megabytes) => this.allow('Hash', megabytes, Math.floor(totalmem() / 2 ** 20)),
    cores: (count) => this.allow('Threads', count, MAX_THREADS),
    option: (rest) => this.setOption(rest),
  });

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly channel: Channel,
  ) {
    this.player = new Player(engine, channel);
  }

  notice(line: string): Arrival {
    const isQuit = splitCommand(line)[0] === 'quit';
    if (isQuit) this.player.isHurried = true;
    if (this.isWaiting && (isQuit || line === '?')) this.player.moveNow();
    return isQuit ? 'quit now' : 'more';
  }

  async handle(line: string): Promise<void> {
    const [command, rest] = splitCommand(line);
    const handler = this.commands.get(command);
    try {
      if (this.editor) await this.editWith(this.editor, line);
      else if (handler) await handler(rest);
      else if (looksLikeMove(line) || looksLikeMove(line.toLowerCase())) await this.receiveMove(line);
      else if (!IGNORED.includes(command)) throw new Refusal('unknown command');
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.channel.send(`Error (${error.message}): ${printable(line)}`);
    }
  }

  async finish(): Promise<void> {
    await this.player.turn;
    await this.player.rest();
  }

  report(message: string): void {
    this.channel.send(`tellusererror ${printable(message)}`);
  }

  private prepare(): Promise<void> {
    return this.engine.prepare().catch((error) => this.channel.fail(error));
  }

  /** `done=0` gives us an hour in place of two seconds, and building a simulator can take minutes. */
  private async introduce(): Promise<void> {
    this.channel.send('feature done=0', ...featureLines(this.engine.name, this.settings.options));
    await this.prepare();
    this.channel.send('feature done=1');
  }

  private async newGame(): Promise<void> {
    await this.player.rest();
    if (this.player.mode === 'force') this.player.mode = 'play';
    this.player.time.newGame();
    this.engine.newGame();
    // What `cores` and `option` have changed is opened now, before the clocks run.
    await this.prepare();
    await this.setBoard(() => START_POSITION);
  }

  private async force(): Promise<void> {
    await this.player.rest();
    this.player.mode = 'force';
  }

  private async takeSide(): Promise<void> {
    if (!this.player.isLegal) throw new Refusal('illegal position');
    await this.player.rest();
    this.player.mode = 'play';
  }

  private async go(): Promise<void> {
    if (this.player.turn) return;
    await this.takeSide();
    this.player.think();
  }

  private async playOther(): Promise<void> {
    await this.takeSide();
    await this.player.ponderAfresh();
  }

  private async moveNow(): Promise<void> {
    this.player.moveNow();
    await this.player.turn;
  }

  /** The answer follows our move, but the commands after it, such as `?`, must not wait for that. */
  private ping(number: string): void {
    const answer = (): void => this.channel.send(`pong ${printable(number)}`);
    if (this.player.turn) void this.player.turn.then(answer);
    else answer();
  }

  private readMove(text: string): UciMove | null {
    try {
      if (this.player.isLegal) return this.player.game.read(text);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
    }
    this.channel.send(`Illegal move: ${printable(text)}`);
    return null;
  }

  private async receiveMove(text: string): Promise<void> {
    this.isWaiting = true;
    if (this.player.isHurried) this.player.moveNow();
    await this.player.turn;
    this.isWaiting = false;
    const move = this.readMove(text);
    if (move !== null) await this.player.receiveMove(move);
  }

  private setBoard(read: () => Position): Promise<void> {
    return this.player.change(() => {
      try {
        this.player.game = new Scoresheet(read());
        this.player.time.newPosition();
        this.player.isLegal = true;
      } catch (error) {
        if (!(error instanceof NotationError)) throw error;
        this.player.isLegal = false;
        this.report(`Illegal position: ${error.message}`);
      }
    });
  }

  private async edit(): Promise<void> {
    await this.player.rest();
    this.editor = new Editor(this.player.game.position);
  }

  private async editWith(editor: Editor, line: string): Promise<void> {
    if (line !== '.') return editor.apply(line);
    this.editor = undefined;
    await this.setBoard(() => editor.position());
  }

  private async takeBack(plies: number): Promise<void> {
    const { game, isLegal } = this.player;
    if (!isLegal || game.moves.length < plies) throw new Refusal('command not legal now');
    await this.player.change(() => game.keep(game.moves.length - plies));
  }

  private async hint(): Promise<void> {
    const move = await this.player.suggest();
    if (move !== null) this.channel.send(`Hint: ${move}`);
  }

  private async showBook(): Promise<void> {
    const lines = await this.settings.describeBook(this.player.game.position);
    this.channel.send(...lines.map((line) => ` ${line}`), '');
  }

  private async setPondering(ponders: boolean): Promise<void> {
    this.settings.set('Ponder', String(ponders));
    this.player.ponders = ponders;
    if (ponders) this.player.ponder();
    else await this.player.stopPondering();
  }

  private async analyse(): Promise<void> {
    await this.player.rest();
    this.player.mode = 'analyse';
    await this.player.analyse();
  }

  private async chooseRootMoves(text: string, change: 'add' | 'delete'): Promise<void> {
    const { game, excluded } = this.player;
    const moves = text === 'all' ? legalMoves(game.position).map(formatUci) : [this.readMove(text)];
    for (const move of moves) if (move !== null) excluded[change](move);
    await this.player.analyse();
  }

  private allow(name: string, text: string, limit: number): void {
    const most = numberOf(text);
    if (most === null) throw new Refusal('bad arguments');
    if (most > limit) throw new Refusal(`over the limit of ${limit}`);
    this.settings.allow(name, most);
  }

  private async setOption(text: string): Promise<void> {
    this.settings.assign(text);
    await this.player.analyse();
  }
}
