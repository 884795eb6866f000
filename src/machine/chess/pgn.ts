/**
 * Portable Game Notation: the main line of each game, read a line at a time.
 * There is no recursion and only one game is held, so neither a long game nor a long file costs more.
 */
import { parseFen, START_POSITION } from './fen.ts';
import type { Line } from './lines.ts';
import { atLine, NotationError, quote } from './notationError.ts';
import type { Position } from './position.ts';
import { type Move, play } from './rules.ts';
import { parseSan } from './san.ts';

/** The longest game that the rules allow has 17,697 plies. */
export const MAX_GAME_PLIES = 50_000;
export const MAX_VARIATION_DEPTH = 1_000;
export const MAX_GAME_TAGS = 1_000;

export type GameResult = '1-0' | '0-1' | '1/2-1/2' | '*';

export interface Ply {
  readonly move: Move;
  /** After the move. */
  readonly position: Position;
  /** As the file has it. */
  readonly text: string;
  readonly line: number;
}

export interface Game {
  readonly line: number;
  readonly tags: ReadonlyMap<string, string>;
  readonly start: Position;
  readonly plies: readonly Ply[];
  /** As the moves end; `*` if they end without one. */
  readonly result: GameResult;
}

export type LineWarningHandler = (message: string, line: number) => void;

interface OpenGame {
  readonly line: number;
  readonly tags: Map<string, string>;
  start: Position;
  readonly plies: Ply[];
}

const TAG = /\[\s*(\w+)\s*["“](.*?)["”]\s*\]/y;
const RESULT = /(?:1[-–]0|0[-–]1|1\/2[-–]1\/2|½[-–]½|1\/2|\*)(?![^\s(){};[])/y;
const FIRST_MOVE_NUMBER = /^1\.(?!\s*[.…])/;
/** Blanks, move numbers, NAGs, and the glyphs that stand for NAGs. */
const FILLER = /\s+|\d+(?=[\s.…]|$)|[.…]+|\$\d+|(?:e\.p\.|[-+=/!?#±∓⩲⩱∞]+|N)(?![^\s(){};$])/y;
const NULL_MOVE = /(?:--|Z0)(?![^\s(){};])/y;
const WORD = /[^\s(){};$[]+|./sy;
const STANDARD_VARIANT = /^(|\?|standard|chess|normal|from position)$/i;

function resultOf(text: string): GameResult {
  if (text === '*') return text;
  return text.startsWith('0') ? '0-1' : text.endsWith('0') ? '1-0' : '1/2-1/2';
}

/** Give it each line in turn, then call `end`. Both yield the games that they complete. */
export class PgnReader {
  private game: OpenGame | null = null;
  private line: Line = { number: 0, text: '' };
  private column = 0;
  private followsBlankLine = false;
  private commentLine: number | null = null;
  /** The line on which each open variation began. */
  private readonly variationLines: number[] = [];

  constructor(private readonly onWarning?: LineWarningHandler) {}

  *read(line: Line): Generator<Game> {
    this.followsBlankLine = this.line.text === '';
    this.line = line;
    this.column = 0;
    if (this.commentLine === null && /^[%#]/.test(line.text)) return;
    // Left alone, a lost "}" would swallow the games up to the next one.
    if (/^\[Event\s+"/.test(line.text)) this.checkAllClosed();
    if (this.startsUntaggedGame()) yield* this.finishGame('*');
    while (this.column < line.text.length) yield* atLine(line.number, () => this.readToken());
  }

  *end(): Generator<Game> {
    this.checkAllClosed();
    yield* this.finishGame('*');
  }

  private startsUntaggedGame(): boolean {
    const isInMainLine = this.commentLine === null && this.variationLines.length === 0;
    return isInMainLine && this.game?.tags.size === 0 && FIRST_MOVE_NUMBER.test(this.line.text);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.column;
    const match = pattern.exec(this.line.text);
    if (match) this.column = pattern.lastIndex;
    return match;
  }

  private readToken(): Game[] {
    const character = this.line.text[this.column];
    if (this.commentLine !== null || character === '{') this.skipComment();
    else if (character === ';') this.column = this.line.text.length;
    else if (character === '(' || character === ')') this.readParenthesis(character);
    else if (character === '[') return this.readTag();
    else if (this.variationLines.length > 0) this.take(WORD);
    else return this.readMainLine();
    return [];
  }

  private skipComment(): void {
    const close = this.line.text.indexOf('}', this.column);
    this.commentLine = close < 0 ? (this.commentLine ?? this.line.number) : null;
    this.column = close < 0 ? this.line.text.length : close + 1;
  }

  private readParenthesis(character: '(' | ')'): void {
    this.column++;
    if (character === ')') {
      if (this.variationLines.pop() === undefined) throw new NotationError('a ")" closes no variation');
    } else if (this.variationLines.push(this.line.number) > MAX_VARIATION_DEPTH) {
      throw new NotationError(`variations nest deeper than the limit of ${MAX_VARIATION_DEPTH}`);
    }
  }

  private readTag(): Game[] {
    const match = this.take(TAG);
    if (!match) {
      throw new NotationError(
        `${quote(this.line.text.slice(this.column))} is not a tag such as [White "Name"]`,
      );
    }
    this.checkAllClosed();
    const [, name, escaped] = match;
    const isNewGame = this.game?.plies.length || (this.followsBlankLine && this.game?.tags.has(name));
    const finished = isNewGame ? this.finishGame('*') : [];
    this.setTag(this.openGame(), name, escaped.replace(/\\(["\\])/g, '$1'));
    return finished;
  }

  private setTag(game: OpenGame, name: string, value: string): void {
    if (game.tags.set(name, value).size > MAX_GAME_TAGS) {
      throw new NotationError(`the game has more tags than the limit of ${MAX_GAME_TAGS}`);
    }
    if (name.toLowerCase() === 'variant' && !STANDARD_VARIANT.test(value)) {
      throw new NotationError(`the variant ${quote(value)} is not supported, only standard chess`);
    }
    if (name.toLowerCase() === 'fen' && value.trim() !== '') {
      game.start = parseFen(value, (message) => this.onWarning?.(message, this.line.number));
    }
  }

  private readMainLine(): Game[] {
    const result = this.take(RESULT);
    if (result) return this.finishGame(resultOf(result[0]));
    if (this.take(NULL_MOVE)) throw new NotationError('the main line has a null move, which is not chess');
    if (!this.take(FILLER)) this.playMove(this.take(WORD)?.[0] ?? '');
    return [];
  }

  private playMove(text: string): void {
    const { plies, start } = this.openGame();
    if (plies.length === MAX_GAME_PLIES) {
      throw new NotationError(`the game is longer than the limit of ${MAX_GAME_PLIES} plies`);
    }
    const before = plies.at(-1)?.position ?? start;
    const move = parseSan(before, text);
    plies.push({ move, position: play(before, move), text, line: this.line.number });
  }

  private openGame(): OpenGame {
    return (this.game ??= { line: this.line.number, tags: new Map(), start: START_POSITION, plies: [] });
  }

  private finishGame(result: GameResult): Game[] {
    const { game } = this;
    this.game = null;
    return game ? [{ ...game, result }] : [];
  }

  private checkAllClosed(): void {
    if (this.commentLine !== null)
      throw new NotationError('a comment\'s "{" is never closed', this.commentLine);
    const line = this.variationLines.at(0);
    if (line !== undefined) throw new NotationError('a variation\'s "(" is never closed', line);
  }
}

export async function* readGames(
  lines: AsyncIterable<Line>,
  onWarning?: LineWarningHandler,
): AsyncGenerator<Game> {
  const reader = new PgnReader(onWarning);
  for await (const line of lines) yield* reader.read(line);
  yield* reader.end();
}
