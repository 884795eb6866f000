/** What is drawn on a board. Each kind of wire and mark has a shape of its own as well as a colour. */
import { el, type Content, type Markup } from '../../../platform/wording/markup.ts';
import type { WireKind } from '../signals/generatorMap.ts';
import { arrowHead, box, INK, label, stroke, towards, xy, type Point } from './drawing.ts';

export const CELL = 60;

function marker(d: string, at: Point, fill: string): Markup {
  return el('path', { d: `M${xy(at)}${d}`, fill, stroke: INK.paper, 'stroke-width': 1 });
}

/** `reach` is how far short of its end a wire stops, and `null` that it runs on through the square. */
export function drawWire(kind: WireKind, from: Point, to: Point, reach: number | null): Content {
  const tip = towards(to, from, reach ?? 0);
  const line = (end: Point): string => `M${xy(from)}L${xy(end)}`;
  const neck = towards(tip, from, 7);
  switch (kind) {
    case 'ray':
      if (reach === null)
        return [stroke(line(to), INK.blue, 3), arrowHead(towards(to, from, 14), from, 10, INK.blue)];
      return [stroke(line(neck), INK.blue, 3), arrowHead(tip, from, 13, INK.blue)];
    case 'knight':
      return [
        stroke(line(tip), INK.purple, 2.2, { 'stroke-dasharray': '7 5' }),
        marker('m0-7l7 7-7 7-7-7z', tip, INK.purple),
      ];
    case 'king':
      return [
        stroke(line(tip), INK.teal, 3, { 'stroke-dasharray': '0.1 6' }),
        marker('m-4.5-4.5h9v9h-9z', tip, INK.teal),
      ];
    case 'pawn':
      return [
        stroke(line(tip), INK.green, 2),
        marker('m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z', tip, INK.green),
      ];
    case 'push':
      return [0, 7].map((back) => {
        const [left, right] = [-7, 7].map((aside) => xy(towards(tip, from, back + 7, aside)));
        return stroke(`M${left}L${xy(towards(tip, from, back))}L${right}`, INK.green, 2.6);
      });
  }
}

/** A square's light. It holds the priority with which the square asks the arbiter, and is hollow if it does not. */
export function drawLamp({ x, y }: Point, isOn: boolean, priority: number | null): Content {
  const ring = { cx: x, cy: y, stroke: INK.text, 'stroke-width': 1.3 };
  if (!isOn) return el('circle', { ...ring, r: 5, fill: INK.paper });
  return [
    el('circle', { ...ring, r: priority === null ? 6.5 : 9.5, fill: INK.lamp }),
    priority !== null && label(x, y, priority, { size: priority > 99 ? 10 : 13, bold: true }),
  ];
}

export function drawHatching({ x, y }: Point, size: number): Markup {
  const half = size / 2;
  const lines = [-0.66, -0.33, 0, 0.33, 0.66].map((shift) => {
    const [ahead, behind] = [Math.max(shift, 0) * size, Math.min(shift, 0) * size];
    return `M${xy({ x: x - half + ahead, y: y + half + behind })}L${xy({ x: x + half + behind, y: y - half + ahead })}`;
  });
  return stroke(lines.join(''), INK.text, size > 30 ? 1.6 : 1, { opacity: 0.5, 'stroke-linecap': 'butt' });
}

export function drawWinner(at: Point, size: number): Markup {
  const width = size > 30 ? 5 : 3;
  return box(at, size - width, size - width, {
    fill: 'none',
    stroke: INK.orange,
    'stroke-width': width,
    rx: width,
  });
}

export function drawSuperPiece({ x, y }: Point, radius: number): Content {
  return [
    el('circle', {
      cx: x,
      cy: y,
      r: radius,
      fill: INK.paleBlue,
      stroke: INK.blue,
      'stroke-width': radius / 9,
    }),
    el('circle', {
      cx: x,
      cy: y,
      r: radius * 0.76,
      fill: 'none',
      stroke: INK.blue,
      'stroke-width': radius / 18,
    }),
  ];
}

/** A move being made; hollow, and pointing home, for one being unmade. */
export function drawMove(from: Point, to: Point, isUnmade: boolean): Markup {
  const [start, end] = isUnmade ? [to, from] : [from, to];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const side = [
    [14, 4],
    [length - 36, 4],
    [length - 36, 13],
  ];
  const outline = [...side, [length - 14, 0], ...side.toReversed().map(([along, aside]) => [along, -aside])];
  const corners = outline.map(([along, aside]) => xy(towards(start, end, along, aside)));
  const [fill, edge] = isUnmade ? [INK.paper, INK.text] : [INK.text, INK.paper];
  return stroke(`M${corners.join('L')}Z`, edge, 2, { fill });
}
