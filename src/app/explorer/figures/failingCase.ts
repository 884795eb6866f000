/** An exercise's failing input, on the board. */
import type { Picture } from '../workshop/exercise.ts';
import { bareBoard, centreOf } from './board.ts';
import type { Figure } from './drawing.ts';
import { CELL, drawHatching, drawLamp, drawSuperPiece, drawWinner, drawWire } from './marks.ts';
import { drawPiece } from './pieces.ts';

export function failingCaseFigure({
  men,
  framed,
  target,
  wires = [],
  lamps = [],
  closed = [],
}: Picture): Figure {
  return {
    width: 8 * CELL,
    height: 8 * CELL,
    label: 'The input on which the circuit fails',
    body: [
      bareBoard(
        false,
        closed.map((square) => drawHatching(centreOf(square), CELL)),
      ),
      target !== undefined && drawSuperPiece(centreOf(target), 27),
      wires.map(({ kind, from, to }) => drawWire(kind, centreOf(from), centreOf(to), 22)),
      men.map(([square, piece]) => drawPiece(piece, centreOf(square), 52)),
      lamps.map(([square, priority]) => drawLamp(centreOf(square), true, priority)),
      framed !== undefined && drawWinner(centreOf(framed), CELL),
    ],
  };
}
