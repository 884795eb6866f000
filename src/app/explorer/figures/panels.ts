/** What the figures of a generator are put together from: small boards, lights, and a row of stages. */
import { fileOf, rankOf, SQUARES } from '../../../machine/chess/squares.ts';
import { el, type Content } from '../../../platform/wording/markup.ts';
import type { GeneratorState } from '../signals/generatorMap.ts';
import { has, type SquareBits } from '../signals/signals.ts';
import { squareColour } from './board.ts';
import { bold, box, CURRENT, INK, label, type Point } from './drawing.ts';

export const LINE = 29;

export function miniBoard(
  { x, y }: Point,
  cell: number,
  mark: (square: number, at: Point) => Content,
): Content {
  const centre = (square: number): Point => ({
    x: x + (fileOf(square) - 3.5) * cell,
    y: y + (3.5 - rankOf(square)) * cell,
  });
  return [
    SQUARES.map((square) =>
      box(centre(square), cell, cell, { rx: null, stroke: null, fill: squareColour(square) }),
    ),
    box({ x, y }, 8 * cell, 8 * cell, { rx: null, fill: 'none' }),
    SQUARES.map((square) => mark(square, centre(square))),
  ];
}

export function light(bits: SquareBits, square: number, { x, y }: Point, cell: number): Content {
  return has(bits, square) && el('circle', { cx: x, cy: y, r: cell * 0.3, fill: INK.lamp, stroke: INK.text });
}

/** Gives the chips, wrapped to the width, and the middle of their last line. */
export function stages(
  { title, names, current }: GeneratorState['stage'],
  top: number,
  width: number,
): [Content, number] {
  const at = { x: 14 + 7.2 * title.length, y: top };
  const chips = names.map((name) => {
    const length = 14 + 7 * name.length;
    if (at.x + length > width - 2) [at.x, at.y] = [4, at.y + LINE];
    const centre = { x: at.x + length / 2, y: at.y };
    at.x += length + 4;
    const isNow = name === current;
    return [
      box(centre, length, 24, isNow ? CURRENT : {}),
      label(centre.x, centre.y, name, { size: 14, bold: isNow }),
    ];
  });
  return [[label(4, top, bold(title), { anchor: 'start' }), chips], at.y];
}
