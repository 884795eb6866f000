/**
 * Portable Game Notation, and lists with an opening on each line: the main line of each game, read a line at a time.
 * There is no recursion and only one game is held, so neither a long game nor a long file costs more.
 */
import { START_POSITION } from './fen.ts';
import type { TextLine } from './lines.ts';
import { NotationError, type ReadingListener } from './notationError.ts';
import {
  type Game,
  type GameFile,
  type GameResult,
  OpenGame,
  plyOf,
  resultOf,
  type Word,
} from './pgnGame.ts';
import type { Position } from './position.ts';

export const MAX_VARIATION_DEPTH = 1_000;

const TAG = /\[\s*(\w+)\s*["“](.*?)["”]\s*\]/y;
/** One that has lost a quotation mark or its bracket, or has an odd name. */
const LOOSE_TAG = /^\[\s*([A-Za-z][^\s"“\]]*)\s*["“]?([^"”\]]*).*/y;
const POINTS = String.raw`(?:1/2|½|0[.,]5|[01])`;
const RESULT = new RegExp(String.raw`(?:${POINTS} ?[-–—:] ?${POINTS}|1/2|\*)(?![^\s(){};[])`, 'y');
const MOVE_NUMBER = /\d+(?=[\s.…]|$)(?<!0000)/y;
const FIRST_MOVE_NUMBER = /^1(?:\s*\.|\s)\s*(?![\s\d.…:–—-])/;
/** Either of these may be a move, or may end a game that nobody won. */
const MOVE_OR_RESULT = /(?:0[-–]0|--)(?![^\s(){};[])/y;
/** Blanks, dots, NAGs, the glyphs that stand for NAGs, and commands that have strayed from their comment. */
const FILLER = /[\s.,…]+|\$\d+|\[[%#][^\]]{0,200}\]|(?:e\.p\.|[-+=/:!?#±∓⩲⩱∞\ufffd]+|N)(?![^\s(){};$])/y;
const WORD = /[^\s(){};$[,]+|./sy;
const COMMENT_LINE = /^(?:[%#]|\/\/)/;
/** In a list of openings. A `#` that touches a move is a mate. */
const TRAILING_COMMENT = /\s+(?:#|\/\/).*/y;

const MAX_TRIAL_LENGTH = 1_000;

/** How many of the line's first words are legal moves, one after the other. */
function pliesFrom(start: Position | null, { text, number: line }: TextLine): number {
  let [position, plies] = [start, 0];
  try {
    for (const word of text
      .slice(0, MAX_TRIAL_LENGTH)
      .replace(/\{[^}]*\}?|\([^)]*\)?|\d+\.+/g, ' ')
      .match(/[^\s,;]+/g) ?? []) {
      if (position === null) break;
      position = plyOf(position, { text: word, line }).position;
      plies++;
    }
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
  }
  return plies;
}

/** What the layout of a game's moves has shown so far. */
interface Layout {
  hasNumbers?: boolean;
  /** A move number has come, and its move has not. */
  awaitsMove?: boolean;
  /** A line has started with a move, and gone on with the game. */
  isWrapped?: boolean;
  /** A `MOVE_OR_RESULT`, kept until what follows tells which it is. */
  held?: Word;
}

/** Give it each line in turn, then call `end`. Both give the games that they complete. */
export class PgnReader {
  private readonly file: GameFile;
  private game: OpenGame | null = null;
  private layout: Layout = {};
  private finished: Game[] = [];
  private line: TextLine = { number: 0, text: '' };
  private previous = '';
  private column = 0;
  /** No move or number of the main line has come on this line, and no comment has run on to it. */
  private isAtLineStart = true;
  private resultLine: number | null = null;
  private commentLine: number | null = null;
  /** The line on which each open variation began. */
  private variationLines: number[] = [];

  constructor(listener: ReadingListener) {
    this.file = { listener, games: 0, isEnglish: false };
  }

  /** @throws NotationError for a FEN that cannot be read, a file in another language, or a limit that is passed. */
  read(line: TextLine): Game[] {
    [this.previous, this.line, this.column] = [this.line.text, line, 0];
    if (this.commentLine === null && (COMMENT_LINE.test(line.text) || this.endsBrokenTag())) return [];
    // Left alone, a lost "}" would swallow the games up to the next one.
    if (/^\[Event\s+"/.test(line.text)) this.closeAll();
    this.isAtLineStart = this.commentLine === null && this.variationLines.length === 0;
    if (this.isAtLineStart && this.isUntagged() && FIRST_MOVE_NUMBER.test(line.text)) this.finishGame('*');
    while (this.column < line.text.length) this.readToken();
    return this.finished.splice(0);
  }

  end(): Game[] {
    this.closeAll();
    this.finishGame('*');
    return this.finished.splice(0);
  }

  private isUntagged(): boolean {
    return this.game?.tags.size === 0;
  }

  private endsBrokenTag(): boolean {
    const { previous, line } = this;
    return previous.startsWith('[') && !previous.includes(']') && /^[^[]*\]$/.test(line.text);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.column;
    const match = pattern.exec(this.line.text);
    if (match) this.column = pattern.lastIndex;
    return match;
  }

  private takeWord(pattern: RegExp): Word | null {
    const match = this.take(pattern);
    return match && { text: match[0], line: this.line.number };
  }

  private readToken(): void {
    const character = this.line.text[this.column];
    if (this.commentLine !== null || character === '{') this.skipComment();
    else if (character === ';') this.column = this.line.text.length;
    else if (character === '(' || character === ')') this.readParenthesis(character);
    else if (character === '[' && this.readTag()) return;
    else if (this.variationLines.length > 0) this.take(WORD);
    else if (!this.isUntagged() || !this.take(TRAILING_COMMENT)) this.readMainLine();
  }

  private skipComment(): void {
    const close = this.line.text.indexOf('}', this.column);
    this.commentLine = close < 0 ? (this.commentLine ?? this.line.number) : null;
    this.column = close < 0 ? this.line.text.length : close + 1;
  }

  private readParenthesis(character: '(' | ')'): void {
    const { number } = this.line;
    this.column++;
    if (character === ')') {
      if (this.variationLines.pop() === undefined) this.openGame().stop('a ")" closes no variation', number);
    } else if (this.variationLines.push(number) > MAX_VARIATION_DEPTH) {
      throw new NotationError(`variations nest deeper than the limit of ${MAX_VARIATION_DEPTH}`, number);
    }
  }

  private readTag(): boolean {
    const match = this.take(TAG) ?? this.take(LOOSE_TAG);
    if (!match) return false;
    this.closeAll();
    const [, name, escaped] = match;
    const isOver =
      this.game?.hasBegun || this.layout.held || (this.previous === '' && this.game?.tags.has(name));
    if (isOver) this.finishGame('*');
    this.openGame().setTag(name, { text: escaped.replace(/\\(["\\])/g, '$1'), line: this.line.number });
    return true;
  }

  private readMainLine(): void {
    const doubtful = this.takeWord(MOVE_OR_RESULT);
    if (doubtful) return this.hold(doubtful);
    const result = this.take(RESULT);
    if (result) {
      this.playHeld();
      this.resultLine = this.line.number;
      return this.finishGame(resultOf(result[0]));
    }
    if (this.take(MOVE_NUMBER)) {
      this.playHeld();
      this.layout.hasNumbers = this.layout.awaitsMove = true;
      this.isAtLineStart = false;
      return;
    }
    const word = this.take(FILLER) ? null : this.takeWord(WORD);
    if (word) this.readMove(word);
  }

  private readMove(word: Word): void {
    this.playHeld();
    const rest = { ...this.line, text: this.line.text.slice(this.column - word.text.length) };
    if (!this.game && this.resultLine === word.line && pliesFrom(START_POSITION, rest) === 0) {
      // A remark on the result, such as "ff" or "White resigns".
      this.column = this.line.text.length;
      return;
    }
    if (this.isAtLineStart && this.isUntagged() && this.startsOpening(rest)) this.finishGame('*');
    this.isAtLineStart = this.layout.awaitsMove = false;
    this.openGame().play(word);
  }

  /** With no tags, a line may be an opening of its own or go on with the last. It is whichever reads further. */
  private startsOpening(line: TextLine): boolean {
    const { layout } = this;
    const lead = pliesFrom(START_POSITION, line) - pliesFrom(this.openGame().position, line);
    const isNew = !layout.awaitsMove && (lead > 0 || (lead === 0 && !layout.isWrapped));
    layout.isWrapped ||= !isNew;
    return isNew;
  }

  private hold(word: Word): void {
    if (!this.game) return;
    this.playHeld();
    if (this.layout.awaitsMove) this.readMove(word);
    else this.layout.held = word;
    this.isAtLineStart = false;
  }

  private playHeld(): void {
    const { held } = this.layout;
    this.layout.held = undefined;
    if (held) this.game?.play(held);
  }

  /** As a game's last word, `0-0` is a double forfeit if the tag says so, or if it cannot be the next move. */
  private isResult(game: OpenGame, { text, line }: Word): boolean {
    const { position } = game;
    const lacksNumber = this.layout.hasNumbers === true && position?.turn === 'white';
    return (
      game.tags.get('Result') === text || lacksNumber || pliesFrom(position, { text, number: line }) === 0
    );
  }

  private openGame(): OpenGame {
    return (this.game ??= new OpenGame(this.file, this.line.number));
  }

  private finishGame(ending: GameResult): void {
    const { game, layout } = this;
    if (game && layout.held && !this.isResult(game, layout.held)) this.playHeld();
    [this.game, this.layout] = [null, {}];
    const finished = game?.finish(ending);
    if (finished) this.finished.push(finished);
  }

  private closeAll(): void {
    const variationLine = this.variationLines.at(0);
    if (this.commentLine !== null) this.openGame().stop('a comment\'s "{" is never closed', this.commentLine);
    else if (variationLine !== undefined)
      this.openGame().stop('a variation\'s "(" is never closed', variationLine);
    [this.commentLine, this.variationLines] = [null, []];
  }
}
