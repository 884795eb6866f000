/** Setting up a position: examples, a FEN, and what a moved piece means outside a game. */
import { formatFen, parseFen } from '../../../../machine/chess/fen.ts';
import { NotationError } from '../../../../machine/chess/notationError.ts';
import { EMPTY, opponentOf } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { el } from '../../../../platform/wording/markup.ts';
import { capitalised } from '../../words.ts';
import { byId, onChoice, onClick, onSubmit, show } from '../dom.ts';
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
      const position = parseFen(explorer.place.fen);
      this.load(formatFen({ ...position, turn: opponentOf(position.turn), enPassant: null }));
    });
    explorer.onGo(({ fen }) => {
      if (fen === this.shownFen) return;
      this.field.value = this.shownFen = fen;
      byId<HTMLSelectElement>('examples').value = EXAMPLES.some(([, each]) => each === fen) ? fen : '';
      this.tell('', false);
    });
  }

  /** Beside the field. */
  tell(message: string, isFault: boolean): void {
    show('fen-message', isFault ? el('strong', { class: 'wrong' }, `✗ ${message}`) : message);
    this.field.ariaInvalid = String(isFault && this.field.value !== this.shownFen);
  }

  load(text: string, note: string = ''): void {
    const warnings: string[] = [];
    try {
      const fen = formatFen(parseFen(text, (warning) => warnings.push(`${capitalised(warning)}.`)));
      this.explorer.go({ mode: 'explore', fen, cycle: 0 }, true);
      this.field.value = fen;
      this.tell(note || warnings.join(' '), false);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      this.tell(`${capitalised(error.message)}.`, true);
    }
  }

  /** Puts a piece anywhere, or off the board, and leaves the turn as it is. */
  rearrange(position: Position, from: number, to: number | null): void {
    const lifted = position.board.with(from, EMPTY);
    const board = to === null ? lifted : lifted.with(to, position.board[from]);
    const note = to === null ? 'Piece removed.' : 'Not a legal move, so the piece was only put there.';
    this.load(formatFen({ ...position, board, enPassant: null }), `${note} The browser's Back undoes it.`);
  }
}
