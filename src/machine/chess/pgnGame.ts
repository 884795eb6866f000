/** One game of a PGN file, built from its tags and moves. They decide whether it is standard chess. */
import { quote } from '../../platform/wording/printable.ts';
import { parseFen, START_POSITION } from './fen.ts';
import { NotationError, type ReadingListener, UnusableRecord } from './notationError.ts';
import type { Position } from './position.ts';
import { isCapture, isInCheck, type Move, pass, play } from './rules.ts';
import { parseSan } from './san.ts';

/** The longest game that the rules allow has 17,697 plies. */
export const MAX_GAME_PLIES = 50_000;
export const MAX_GAME_TAGS = 1_000;

export type GameResult = '1-0' | '0-1' | '1/2-1/2' | '*';

/** A word of a file, as the file has it. */
export interface Word {
  readonly text: string;
  readonly line: number;
}

export interface Ply extends Word {
  /** Null where the side passes. */
  readonly move: Move | null;
  /** After the move. */
  readonly position: Position;
}

export interface Game {
  /** Its place in the file, from 1, counting those that are left out. */
  readonly number: number;
  readonly line: number;
  readonly tags: ReadonlyMap<string, string>;
  readonly start: Position;
  readonly plies: readonly Ply[];
  /** As the moves end, or else as its tag says; `*` if neither gives a win or a draw. */
  readonly result: GameResult;
}

interface Fault {
  readonly cause: string;
  readonly line: number;
  readonly spoilsGame: boolean;
}

const STANDARD_VARIANT = /^(|\?|-|standard|chess|normal|from position)$/i;
const NULL_MOVE = /^(--|Z0|0000|@@@@)$/;
const COORDINATES_IN_CAPITALS = /^[A-H][1-8]-?[A-H][1-8][NBRQ]?$/;
/** A move that would be sound notation with an English letter for its piece. */
const FOREIGN_MOVE = /^(?![KQRBNP])\p{Lu}р?[a-h]?[1-8]?[-x:]?[a-h][1-8]/u;
const FOREIGN_ADVICE =
  'probably has the piece letters of another language; write them in English (K, Q, R, B, N)';
const POINTS: Readonly<Record<string, GameResult>> = {
  '1-0': '1-0',
  '0-1': '0-1',
  '½-½': '1/2-1/2',
  '½': '1/2-1/2',
};

/** Takes the ways in which clubs write a result, such as `1:0` and `0.5 - 0.5`. */
export function resultOf(text: string): GameResult {
  const plain = text.replace(/1\/2|0[.,]5/g, '½').replace(/\s*[-–—:]\s*/, '-');
  return Object.hasOwn(POINTS, plain) ? POINTS[plain] : '*';
}

/** @throws NotationError unless the word is a legal move, or a pass by a side that is not in check. */
export function plyOf(before: Position, word: Word): Ply {
  const { text, line } = word;
  if (NULL_MOVE.test(text)) {
    if (isInCheck(before)) throw new NotationError(`${before.turn} passes while in check`);
    return { text, line, move: null, position: pass(before) };
  }
  const move = parseSan(before, COORDINATES_IN_CAPITALS.test(text) ? text.toLowerCase() : text);
  return { text, line, move, position: play(before, move) };
}

/** What the games of one file share. */
export interface GameFile {
  readonly listener: ReadingListener;
  games: number;
  /** Some game has shown that the file's piece letters are English. */
  isEnglish: boolean;
}

export class OpenGame {
  readonly tags = new Map<string, string>();
  /** Its tags are over: a move has come, or something in the place of one. */
  hasBegun = false;
  private readonly plies: Ply[] = [];
  private start = START_POSITION;
  private fen: Word | undefined;
  /** Only one that may mean other rules. */
  private variant: string | undefined;
  private fault: Fault | undefined;

  constructor(
    private readonly file: GameFile,
    private readonly line: number,
  ) {}

  /** Null after a fault. */
  get position(): Position | null {
    this.begin();
    return this.fault ? null : (this.plies.at(-1)?.position ?? this.start);
  }

  setTag(name: string, { text, line }: Word): void {
    if (this.tags.set(name, text).size > MAX_GAME_TAGS)
      throw new NotationError(`the game has more tags than the limit of ${MAX_GAME_TAGS}`, line);
    if (/^variant$/i.test(name) && !STANDARD_VARIANT.test(text)) this.variant = text;
    if (/^fen$/i.test(name) && !/^\s*[?-]?\s*$/.test(text)) this.fen = { text, line };
  }

  play(word: Word): void {
    const before = this.position;
    if (before === null) return;
    if (this.plies.length === MAX_GAME_PLIES)
      throw new NotationError(`the game is longer than the limit of ${MAX_GAME_PLIES} plies`, word.line);
    try {
      const ply = plyOf(before, word);
      // Atomic chess is the one variant in which the same moves lead to other positions.
      if (this.variant?.match(/atomic/i) && ply.move && isCapture(before, ply.move))
        throw new NotationError(`${quote(word.text)} sets off an explosion`);
      this.plies.push(ply);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      if (FOREIGN_MOVE.test(word.text)) this.refuseLanguage(word);
      else if (this.variant === undefined) this.stop(error.message, word.line);
      else this.leaveOut(error.message, word.line);
    }
  }

  /** The game ends before this fault. */
  stop(cause: string, line: number): void {
    this.begin();
    this.fault ??= { cause, line, spoilsGame: false };
  }

  /** Null if it is left out, or was no game at all. */
  finish(ending: GameResult): Game | null {
    this.begin();
    const { file, line, tags, start, plies, fault } = this;
    if (fault && tags.size === 0 && plies.length === 0) {
      file.listener.skip(fault.cause, fault.line, 'the text is passed over');
      return null;
    }
    const number = ++file.games;
    if (fault) {
      const outcome = fault.spoilsGame ? 'is left out' : 'is read up to there';
      file.listener.skip(fault.cause, fault.line, `game ${number} ${outcome}`);
      if (fault.spoilsGame) return null;
    }
    file.isEnglish ||= plies.some(({ text }) => /^[NBQ]/.test(text));
    const result = ending === '*' ? resultOf(tags.get('Result') ?? '*') : ending;
    return { number, line, tags, start, plies, result };
  }

  /** Only now, since a `Variant` tag may follow the `FEN` tag. */
  private begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    const { fen, variant } = this;
    if (!fen) return;
    try {
      this.start = parseFen(fen.text, (message) => {
        // In Chess960, "K" and "Q" are rights whatever the files of the king and the rooks.
        if (variant !== undefined)
          throw new UnusableRecord('its castling rights are not those of standard chess');
        this.file.listener.warn(message, fen.line);
      });
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      if (variant === undefined && !(error instanceof UnusableRecord))
        throw new NotationError(error.message, fen.line);
      this.leaveOut(error.message, fen.line);
    }
  }

  private leaveOut(cause: string, line: number): void {
    const variant = this.variant === undefined ? '' : `the variant ${quote(this.variant)} is not supported: `;
    this.fault = { cause: variant + cause, line, spoilsGame: true };
  }

  /** The moves before it cannot be trusted either: in French, "R" is the king. */
  private refuseLanguage({ text, line }: Word): void {
    const cause = `${quote(text)} ${FOREIGN_ADVICE}`;
    if (this.plies.some((ply) => /^[NQ]/.test(ply.text)))
      return this.stop(`${quote(text)} is not a move`, line);
    if (!this.file.isEnglish) throw new NotationError(cause, line);
    this.leaveOut(cause, line);
  }
}
