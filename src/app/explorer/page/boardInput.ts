/** The board under the mouse, a finger and the keyboard: 64 buttons laid over the drawing. */
import { EMPTY } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES, squareAt, SQUARES, STEPS, type Offset } from '../../../machine/chess/squares.ts';
import { el } from '../../../platform/wording/markup.ts';
import { pieceName } from '../figures/pieces.ts';
import { byId, show } from './dom.ts';
import { dragPiece } from './drag.ts';

export interface BoardHandlers {
  /** Whether a click picks up the piece on this square, even if another is held. */
  selects(square: number): boolean;
  /** Any other click, or Enter. */
  press(square: number): void;
  /** `to` is null for a piece taken off the board. */
  move(from: number, to: number | null): void;
}

const ARROWS: Readonly<Partial<Record<string, Offset>>> = {
  ArrowUp: STEPS.n,
  ArrowRight: STEPS.e,
  ArrowDown: STEPS.s,
  ArrowLeft: STEPS.w,
};

export class BoardInput {
  private board: readonly number[] = [];
  private isFlipped = false;
  private isLocked = false;
  /** The square whose piece has been picked up by a key or a click. */
  private held: number | null = null;
  private readonly grid = byId('squares');
  private readonly buttons: HTMLElement[];

  constructor(private readonly handlers: BoardHandlers) {
    // From a8 to h1, the order of reading.
    const buttons = SQUARES.map((seen) =>
      el('button', { 'data-square': SQUARE_NAMES[seen ^ 56], tabindex: seen === 0 ? 0 : -1 }),
    );
    show('squares', buttons);
    const inOrder = this.grid.querySelectorAll('button');
    this.buttons = SQUARES.map((square) => inOrder[square ^ 56]);
    this.buttons.forEach((button, square) => {
      button.addEventListener('focus', () =>
        this.buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1)),
      );
      button.addEventListener('click', () => this.click(square));
      button.addEventListener('keydown', (event) => this.onKey(event, square));
      button.addEventListener('keyup', (event) => event.key === ' ' && event.preventDefault());
      button.addEventListener('pointerdown', (event) => this.drag(event, square));
    });
  }

  update(board: readonly number[], isFlipped: boolean, selected: readonly number[]): void {
    if (board.some((piece, square) => piece !== this.board[square])) this.pickUp(null);
    [this.board, this.isFlipped] = [board, isFlipped];
    this.grid.classList.toggle('flipped', isFlipped);
    this.buttons.forEach((button, square) => {
      button.ariaLabel = `${SQUARE_NAMES[square]}, ${pieceName(board[square])}`;
      button.classList.toggle('piece', board[square] !== EMPTY);
      button.classList.toggle('selected', selected.includes(square));
    });
  }

  /** A locked board can be clicked, and scrolled from, but its pieces stay. */
  lock(isLocked: boolean): void {
    this.isLocked = isLocked;
    this.grid.classList.toggle('locked', isLocked);
    if (isLocked) this.pickUp(null);
  }

  private pickUp(square: number | null): void {
    this.held = square !== null && !this.isLocked && this.board[square] !== EMPTY ? square : null;
    this.buttons.forEach((button, each) => button.classList.toggle('held', each === this.held));
  }

  private click(square: number): void {
    if (square !== this.held && this.handlers.selects(square)) this.pickUp(square);
    else if (this.held === null) this.handlers.press(square);
    else this.putDown(square);
  }

  private putDown(to: number | null): void {
    const from = this.held;
    this.pickUp(null);
    if (from !== null && from !== to) this.handlers.move(from, to);
  }

  private onKey(event: KeyboardEvent, square: number): void {
    const step = ARROWS[event.key];
    const way = this.isFlipped ? -1 : 1;
    if (step) this.buttons[squareAt(square, [way * step[0], way * step[1]]) ?? square].focus();
    else if (event.key === ' ' && (this.isLocked || this.board[square] === EMPTY) && this.held === null)
      this.handlers.press(square);
    else if (
      event.key === ' ' &&
      (this.held === null || (square !== this.held && this.handlers.selects(square)))
    )
      this.pickUp(square);
    else if (event.key === ' ') this.putDown(square);
    else if (event.key === 'Escape') this.pickUp(null);
    else if (event.key === 'Delete' && !this.isLocked && this.board[square] !== EMPTY)
      this.handlers.move(square, null);
    else return;
    event.preventDefault();
  }

  private drag(down: PointerEvent, from: number): void {
    if (this.isLocked) return;
    dragPiece(down, this.board[from] ?? EMPTY, {
      start: () => this.pickUp(from),
      drop: (to) => this.putDown(to),
      cancel: () => this.pickUp(null),
    });
  }
}
