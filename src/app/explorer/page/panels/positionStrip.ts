/** Setting up a position: examples, a FEN, and what a moved piece means outside a game. */
import { formatFen, parseFen } from '../../../../machine/chess/fen.ts';
import { NotationError } from '../../../../machine/chess/notationError.ts';
import { EMPTY, opponentOf } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { el } from '../../../../platform/wording/markup.ts';
import { capitalised } from '../../words.ts';
import { byId, onChoice, onClick, onSubmit, show } from '../dom.ts';
import { lostRights, withPiece, withTurnToCheck } from '../editing.ts';
import { EXAMPLES } from '../examples.ts';
import type { Explorer } from '../explorer.ts';
import { options } from './widgets.ts';

export class PositionStrip {
  private readonly field = byId<HTMLInputElement>('fen');
  private shownFen = '';

  constructor(private readonly explorer: Explorer) {
    show('examples', options([['', 'Examples'], ...EXAMPLES.map(([title, fen]) => [fen, title] as const)]));
    onChoice('examples', (fen) => fen && this.load(fen));
    onSubmit('explore-strip', () => this.load(this.field.value));
    onClick('swap-turn', () => {
      const { position } = this;
      this.change({ ...position, turn: opponentOf(position.turn), enPassant: null });
    });
    explorer.onGo(({ fen }) => {
      if (fen === this.shownFen) return;
      this.field.value = this.shownFen = fen;
      byId<HTMLSelectElement>('examples').value = EXAMPLES.some(([, each]) => each === fen) ? fen : '';
      this.tell('', false);
    });
  }

  /** The viewer's own, whatever the circuit is trying. */
  get position(): Position {
    return parseFen(this.explorer.place.fen);
  }

  /** Beside the field. */
  tell(message: string, isFault: boolean): void {
    show('fen-message', isFault ? el('strong', { class: 'wrong' }, `✗ ${message}`) : message);
    this.field.ariaInvalid = String(isFault && this.field.value !== this.shownFen);
  }

  /** `notesOn` says what became of the position, in place of the reader's warnings. */
  load(text: string, notesOn?: (loaded: Position) => string[]): void {
    const warnings: string[] = [];
    try {
      const position = parseFen(text, (warning) => warnings.push(`${capitalised(warning)}.`));
      const fen = formatFen(position);
      this.explorer.go({ mode: 'explore', fen, cycle: 0 }, true);
      this.field.value = fen;
      this.tell((notesOn?.(position) ?? warnings).join(' '), false);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      this.tell(`${capitalised(error.message)}.`, true);
    }
  }

  change(changed: Position, ...notes: readonly string[]): void {
    const before = this.position;
    this.load(formatFen(changed), (after) => [...notes, ...lostRights(before, after)]);
  }

  /** A change of the board alone. */
  edit(changed: Position, ...notes: readonly string[]): void {
    const position = withTurnToCheck(changed);
    const turn =
      position === changed ? [] : [`${capitalised(position.turn)} is in check, and so has the move.`];
    this.change(position, ...notes, ...turn);
  }

  /** Puts a piece anywhere, or off the board. */
  rearrange(from: number, to: number | null): void {
    const { position } = this;
    const lifted = withPiece(position, from, EMPTY);
    if (to === null) return this.edit(lifted, "Piece removed. The browser's Back undoes it.");
    const notes = this.explorer.place.setup ? [] : ['Not a legal move, so the piece was only put there.'];
    this.edit(withPiece(lifted, to, position.board[from]), ...notes);
  }
}
