/** A piece under the mouse or a finger, from the board or from the tray. */
import { EMPTY, type PieceCode } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { drawPiece } from '../figures/pieces.ts';
import { byId, show } from './dom.ts';

export interface DragHandlers {
  start(): void;
  /** Null is off the board. */
  drop(square: number | null): void;
  /** The browser has taken the pointer away. */
  cancel?(): void;
}

const PIXELS_TO_DRAG = 6;

/** A press that does not move is left to become a click. */
export function dragPiece(down: PointerEvent, piece: PieceCode, handlers: DragHandlers): void {
  if (down.button !== 0 || piece === EMPTY) return;
  const listening = new AbortController();
  const { signal } = listening;
  let isDragging = false;
  const onMove = ({ clientX, clientY }: PointerEvent): void => {
    if (!isDragging && Math.hypot(clientX - down.clientX, clientY - down.clientY) < PIXELS_TO_DRAG) return;
    if (!isDragging) handlers.start();
    isDragging = true;
    show('ghost', drawPiece(piece, { x: 50, y: 50 }, 100));
    Object.assign(byId<SVGElement>('ghost').style, {
      left: `${clientX}px`,
      top: `${clientY}px`,
      width: `${byId('squares').clientWidth / 8}px`,
    });
  };
  const onEnd = ({ type, clientX, clientY }: PointerEvent): void => {
    listening.abort();
    show('ghost', null);
    if (!isDragging) return;
    if (type === 'pointercancel') return handlers.cancel?.();
    const under = document.elementFromPoint(clientX, clientY)?.getAttribute('data-square');
    const square = SQUARE_NAMES.findIndex((name) => name === under);
    handlers.drop(square < 0 ? null : square);
  };
  addEventListener('pointermove', onMove, { signal });
  addEventListener('pointerup', onEnd, { signal });
  addEventListener('pointercancel', onEnd, { signal });
}
