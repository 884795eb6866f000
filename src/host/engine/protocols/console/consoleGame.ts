/** A person's game against the engine: the board, whose move it is, and how it ended. */
import { readFileSync } from 'node:fs';
import { formatPgn } from '../../../../machine/chess/pgnWriter.ts';
import { type Colour, opponentOf } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { InputError } from '../../../../platform/errors.ts';
import { isFile } from '../../../../platform/files.ts';
import { Outputs, textKind } from '../../../../platform/outputs.ts';
import type { Decision } from '../../engine.ts';
import { Scoresheet, type Verdict } from '../scoresheet.ts';
import { acceptsDraw } from '../search.ts';

const RESIGNATIONS: Readonly<Record<Colour, Verdict>> = {
  white: { result: '0-1', reason: 'White resigns' },
  black: { result: '1-0', reason: 'Black resigns' },
};

export class ConsoleGame {
  readonly game: Scoresheet;
  /** False while the person moves for both sides. */
  replies = true;
  /** The side for which the engine last moved, and why. */
  private last: { readonly side: Colour; readonly decision: Decision } | undefined;
  private agreed: Verdict | null = null;

  constructor(start?: Position) {
    this.game = new Scoresheet(start);
  }

  verdict(): Verdict | null {
    return this.agreed ?? this.game.verdict();
  }

  checkIsOn(): void {
    const verdict = this.verdict();
    if (verdict) throw new InputError(`The game is over (${verdict.reason}). Type new or undo.`);
  }

  playFor(decision: Decision): void {
    if (decision.bestMove === null) return;
    this.last = { side: this.game.position.turn, decision };
    this.game.play(decision.bestMove);
  }

  /** Back to the person's last move: two plies if the engine has replied to it. */
  undo(): void {
    const { game, agreed } = this;
    this.agreed = null;
    if (agreed) return;
    const hasReplied = this.replies && this.last?.side === opponentOf(game.position.turn);
    if (game.moves.length === 0) throw new InputError('There is no move to take back.');
    game.keep(Math.max(0, game.moves.length - (hasReplied ? 2 : 1)));
    // The score was for a position that is no longer on the board.
    if (this.last) this.last = { ...this.last, decision: { ...this.last.decision, depth: 0 } };
  }

  resign(): void {
    this.checkIsOn();
    this.agreed = RESIGNATIONS[this.game.position.turn];
  }

  /** Says whether the engine accepts. */
  offerDraw(): boolean {
    this.checkIsOn();
    if (acceptsDraw(this.last?.decision, this.game.position))
      this.agreed = { result: '1/2-1/2', reason: 'Draw agreed' };
    return this.agreed !== null;
  }

  pgn(engineName: string): string {
    const nameOf = (side: Colour): string => (side === this.last?.side ? engineName : '?');
    const now = new Date();
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) =>
      String(part).padStart(2, '0'),
    );
    const tags = {
      Event: 'Casual game',
      Date: date.join('.'),
      White: nameOf('white'),
      Black: nameOf('black'),
    };
    const verdict = this.verdict();
    return formatPgn({
      ...this.game.line(),
      tags,
      result: verdict?.result ?? '*',
      lastComment: verdict?.reason,
    });
  }
}

/** In UTF-8 or Latin-1, to which ours can be added. Comments may stand before the first game. */
const GAMES = textKind('a PGN file', /^(\s|[%;#].*\n|\{[^}]*\})*(\[\w+\s+"|1\.\s*[a-hN]|$)/);

/** Keeps the games that the file already holds. */
export function appendGame(path: string, pgn: string): void {
  const file = new Outputs().claim(path, GAMES);
  const earlier = isFile(path) ? readFileSync(path) : Buffer.alloc(0);
  const isParted = earlier.length === 0 || earlier.subarray(-2).toString() === '\n\n';
  file.write(Buffer.concat([earlier, Buffer.from(isParted ? pgn : `\n\n${pgn}`)]));
}
