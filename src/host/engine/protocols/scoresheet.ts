/** The game on the real board, with each position kept, so that a move or its undoing costs the same at any length. */
import { START_POSITION } from '../../../machine/chess/fen.ts';
import { type Ending, endingOf, type GameLine } from '../../../machine/chess/game.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import type { GameResult } from '../../../machine/chess/pgnGame.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { findUciMove, formatUci, play } from '../../../machine/chess/rules.ts';
import { formatSan, parseSan } from '../../../machine/chess/san.ts';
import { quote } from '../../../platform/wording/printable.ts';

export interface Verdict {
  readonly result: GameResult;
  readonly reason: string;
}

const DRAWS: Readonly<Record<Exclude<Ending, 'checkmate'>, string>> = {
  stalemate: 'Stalemate',
  'insufficient material': 'Draw by insufficient material',
  'fifty moves': 'Draw by the fifty-move rule',
  repetition: 'Draw by repetition',
};

export class Scoresheet {
  private readonly positions: Position[];
  private readonly played: UciMove[] = [];

  constructor(readonly start: Position = START_POSITION) {
    this.positions = [start];
  }

  get position(): Position {
    return this.positions[this.played.length];
  }

  get moves(): readonly UciMove[] {
    return this.played;
  }

  /** A copy, which later moves leave as it is. */
  line(...more: readonly UciMove[]): GameLine {
    return { start: this.start, moves: [...this.played, ...more] };
  }

  /**
   * The move that the text names, in coordinates of either case or in SAN.
   * @throws NotationError unless exactly one legal move fits.
   */
  read(text: string): UciMove {
    return formatUci(findUciMove(this.position, text) ?? parseSan(this.position, text));
  }

  /** Whether `read` would take the text. */
  isMove(text: string): boolean {
    try {
      this.read(text);
      return true;
    } catch (error) {
      if (error instanceof NotationError) return false;
      throw error;
    }
  }

  /** @throws NotationError if the move is not legal. */
  play(text: UciMove): void {
    const move = findUciMove(this.position, text);
    if (move === null)
      throw new NotationError(`${quote(text)} is not a legal move for ${this.position.turn}`);
    this.positions.push(play(this.position, move));
    this.played.push(formatUci(move));
  }

  /** Takes back every move after so many. */
  keep(plies: number): void {
    this.played.length = plies;
    this.positions.length = plies + 1;
  }

  ending(): Ending | null {
    return endingOf(this.positions);
  }

  verdict(): Verdict | null {
    const ending = this.ending();
    if (ending === null) return null;
    if (ending !== 'checkmate') return { result: '1/2-1/2', reason: DRAWS[ending] };
    return this.position.turn === 'black'
      ? { result: '1-0', reason: 'White mates' }
      : { result: '0-1', reason: 'Black mates' };
  }
}

/** A variation in SAN, as far as it is legal. */
export function inSan(start: Position, moves: readonly UciMove[]): string[] {
  const written: string[] = [];
  let position = start;
  for (const text of moves) {
    const move = findUciMove(position, text);
    if (move === null) break;
    written.push(formatSan(position, move));
    position = play(position, move);
  }
  return written;
}
