/** The tray of pieces, and the controls for the turn and the rights. */
import { START_FEN } from '../../../../machine/chess/fen.ts';
import {
  COLOURS,
  EMPTY,
  KIND_MASK,
  KING,
  PIECE_KINDS,
  pieceCode,
  type PieceCode,
} from '../../../../machine/chess/pieces.ts';
import { CASTLINGS } from '../../../../machine/chess/position.ts';
import { SQUARE_NAMES } from '../../../../machine/chess/squares.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { drawPiece, pieceName } from '../../figures/pieces.ts';
import { byId, onChoice, onClick, show } from '../dom.ts';
import { dragPiece } from '../drag.ts';
import { castlingTitle, possibleRights, withPiece } from '../editing.ts';
import type { Explorer } from '../explorer.ts';
import type { PositionStrip } from './positionStrip.ts';
import { options } from './widgets.ts';

const TRAY = [...COLOURS.flatMap((colour) => PIECE_KINDS.map((kind) => pieceCode(colour, kind))), EMPTY];

function trayButton(piece: PieceCode): Content {
  if (piece === EMPTY) return el('button', { type: 'button', id: 'eraser' }, 'Remove');
  const drawing = el('svg', { viewBox: '0 0 100 100' }, drawPiece(piece, { x: 50, y: 50 }, 100));
  return el('button', { type: 'button', 'aria-label': pieceName(piece) }, drawing);
}

export class SetupPanel {
  /** What a click on a square puts there. */
  private chosen: PieceCode = TRAY[0];
  private readonly buttons: HTMLElement[];
  private readonly boxes: HTMLInputElement[];

  constructor(
    explorer: Explorer,
    private readonly strip: PositionStrip,
  ) {
    show('tray', TRAY.map(trayButton));
    show(
      'castlings',
      CASTLINGS.map((name, index) =>
        el('label', {}, el('input', { type: 'checkbox', id: name }), ` ${castlingTitle(index)}`),
      ),
    );
    this.buttons = [...byId('tray').querySelectorAll('button')];
    this.boxes = CASTLINGS.map((name) => byId<HTMLInputElement>(name));
    this.buttons.forEach((button, index) => {
      const piece = TRAY[index];
      button.addEventListener('click', () => this.choose(piece));
      button.addEventListener('pointerdown', (event) =>
        dragPiece(event, piece, {
          start: () => this.choose(piece),
          drop: (square) => square !== null && this.put(square, piece),
        }),
      );
    });
    this.boxes.forEach((box, index) =>
      box.addEventListener('change', () =>
        strip.change({ ...strip.position, castling: strip.position.castling ^ (1 << index) }),
      ),
    );
    onChoice('en-passant', (name) =>
      strip.change({ ...strip.position, enPassant: SQUARE_NAMES.find((each) => each === name) ?? null }),
    );
    onClick('set-up', () => explorer.go({ setup: !explorer.place.setup, cycle: 0 }));
    onClick('setup-done', () => explorer.go({ setup: false }));
    onClick('start-position', () => strip.load(START_FEN));
    onClick('clear-board', () => {
      const { position } = strip;
      strip.change({
        ...position,
        board: position.board.map((piece) => ((piece & KIND_MASK) === KING ? piece : EMPTY)),
      });
    });
    explorer.onGo(({ mode, setup }) => this.draw(mode === 'explore' && setup));
  }

  /** A second click takes the piece away again. */
  press(square: number): void {
    this.put(square, this.strip.position.board[square] === this.chosen ? EMPTY : this.chosen);
  }

  private put(square: number, piece: PieceCode): void {
    const { position } = this.strip;
    if (position.board[square] !== piece) this.strip.edit(withPiece(position, square, piece));
  }

  private choose(piece: PieceCode): void {
    this.chosen = piece;
    this.buttons.forEach((button, index) => (button.ariaPressed = String(TRAY[index] === piece)));
  }

  private draw(isOpen: boolean): void {
    document.body.classList.toggle('setting-up', isOpen);
    byId('set-up').ariaPressed = String(isOpen);
    if (!isOpen) return;
    const { position } = this.strip;
    const possible = possibleRights(position);
    this.choose(this.chosen);
    this.boxes.forEach((box, index) => {
      box.checked = Boolean(position.castling & (1 << index));
      box.disabled = !(possible.castling & (1 << index));
    });
    show('en-passant', options([['', 'none'], ...possible.enPassant.map((name) => [name, name] as const)]));
    byId<HTMLSelectElement>('en-passant').value = position.enPassant ?? '';
  }
}
