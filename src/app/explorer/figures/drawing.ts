/** The figures' common style. It is all in attributes, so that a figure looks the same in a slide program. */
import { el, type Attributes, type Content, type Markup } from '../../../platform/wording/markup.ts';

/** Blue against orange stays distinct for most colour-blind eyes, and no meaning rests on colour alone. */
export const INK = {
  text: '#17202b',
  soft: '#566170',
  line: '#aab3bf',
  faint: '#eef1f5',
  paper: '#ffffff',
  blue: '#0b5fc4',
  paleBlue: '#e1edfc',
  orange: '#c2410c',
  paleOrange: '#ffeadb',
  lamp: '#ffc629',
  paleLamp: '#fff3c9',
  green: '#11703c',
  purple: '#8528c7',
  teal: '#00737a',
} as const;

const SANS = 'Lato, "Segoe UI", "Helvetica Neue", Arial, sans-serif';

/** Of every figure but the board. The narrow format is for a phone. */
export const WIDTHS = { wide: 720, narrow: 380 } as const;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Figure {
  readonly width: number;
  readonly height: number;
  /** For those who cannot see it. */
  readonly label: string;
  readonly body: Content;
}

export function svgOf({ width, height, label, body }: Figure, attributes: Attributes = {}): Markup {
  const root = { viewBox: `0 0 ${width} ${height}`, role: 'group', 'aria-label': label, 'font-family': SANS };
  return el('svg', { ...root, 'font-size': 15, fill: INK.text, ...attributes }, body);
}

/** A figure as a file of its own. */
export function svgFile(figure: Figure): string {
  const { width, height, label, body } = figure;
  const backed = [el('title', {}, label), el('rect', { width, height, fill: INK.paper }), body];
  return `${svgOf({ ...figure, body: backed }, { xmlns: 'http://www.w3.org/2000/svg', width, height }).text}\n`;
}

export interface TextStyle {
  readonly size?: number;
  readonly anchor?: 'start' | 'middle' | 'end';
  readonly fill?: string;
  readonly bold?: boolean;
}

/** `y` is the middle of the line. */
export function label(x: number, y: number, text: Content, style: TextStyle = {}): Markup {
  const { size = 15, anchor = 'middle', fill, bold } = style;
  const look = { 'font-size': size, 'text-anchor': anchor, fill, 'font-weight': bold && 700 };
  return el('text', { x, y: y + size * 0.35, ...look }, text);
}

export function bold(text: Content): Markup {
  return el('tspan', { 'font-weight': 700 }, text);
}

/** A rounded box, placed by its centre. */
export function box({ x, y }: Point, width: number, height: number, style: Attributes = {}): Markup {
  const plain = { rx: 6, fill: INK.paper, stroke: INK.line };
  return el('rect', { x: x - width / 2, y: y - height / 2, width, height, ...plain, ...style });
}

export function stroke(d: string, colour: string, width: number = 1.5, style: Attributes = {}): Markup {
  const round = { 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  return el('path', { d, fill: 'none', stroke: colour, 'stroke-width': width, ...round, ...style });
}

export function xy({ x, y }: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}

/** The point `along` from `from` on the way to `to`, and `aside` to the right of that line. */
export function towards(from: Point, to: Point, along: number, aside: number = 0): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + dx * along - dy * aside, y: from.y + dy * along + dx * aside };
}

export function arrowHead(tip: Point, from: Point, size: number, fill: string): Markup {
  const [left, right] = [-1, 1].map((side) => towards(tip, from, size, side * size * 0.55));
  return el('path', { d: `M${xy(tip)}L${xy(left)}L${xy(right)}Z`, fill });
}

export const WINNING = { fill: INK.paleOrange, stroke: INK.orange, 'stroke-width': 3 } as const;
export const CURRENT = { fill: INK.paleBlue, stroke: INK.blue, 'stroke-width': 3 } as const;

/** Makes part of a figure a button on the page. `change` is what it sets, written as in the page's URL. */
export function link(change: string, name: string, ...content: readonly Content[]): Markup {
  return el('g', { 'data-go': change, role: 'button', tabindex: 0, 'aria-label': name }, content);
}
