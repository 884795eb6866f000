/** A plot of values by category, as a stand-alone SVG picture. */
import { type Attributes, block, el, type Markup } from '../../../platform/wording/markup.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import { linearAxis, logAxis } from './axis.ts';

export interface Point {
  readonly value: number;
  /** The error bar reaches this far each way. */
  readonly error?: number;
}

export interface Series {
  readonly name: string;
  /** One for each category; null where there is none. */
  readonly points: readonly (Point | null)[];
}

export interface Plot {
  readonly title: string;
  readonly subtitle: string;
  /** Lines suit categories that have an order. */
  readonly style: 'lines' | 'bars';
  readonly categories: readonly string[];
  readonly categoryTitle: string;
  readonly valueTitle: string;
  readonly scale: 'linear' | 'log';
  readonly series: readonly Series[];
  /** A level to compare with, such as a published figure. */
  readonly reference?: { readonly name: string; readonly value: number };
}

const [WIDTH, HEIGHT] = [760, 460];
const [LEFT, RIGHT, TOP, BOTTOM] = [104, 736, 96, 400];
const [INK, FAINT, GRID] = ['#222', '#666', '#e2e2e2'];
/** Okabe and Ito's, which stay apart for the colour-blind. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const DASHED = { stroke: FAINT, 'stroke-dasharray': '6 4' };
/** The share of a category's width that its bars fill. */
const BARS_SHARE = 0.7;
const LETTER_WIDTH = 7;

type Height = (value: number) => number;

function label(x: number, y: number, text: string, attributes: Attributes = {}): Markup {
  return el('text', { x, y, ...attributes }, text);
}

function level(y: number, attributes: Attributes): Markup {
  return el('line', { x1: LEFT, x2: RIGHT, y1: y, y2: y, ...attributes });
}

function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length];
}

function frame(plot: Plot, ticks: readonly number[], heightOf: Height): Markup[] {
  const slot = (RIGHT - LEFT) / plot.categories.length;
  const middle = { 'text-anchor': 'middle' };
  return [
    el('rect', { width: WIDTH, height: HEIGHT, fill: '#fff' }),
    label(24, 30, plot.title, { 'font-size': 17, 'font-weight': 'bold' }),
    label(24, 50, plot.subtitle, { fill: FAINT }),
    ...ticks.flatMap((tick) => [
      level(heightOf(tick), { stroke: tick === 0 ? FAINT : GRID }),
      label(LEFT - 8, heightOf(tick) + 4, grouped(tick), { 'text-anchor': 'end' }),
    ]),
    ...plot.categories.map((name, index) => label(LEFT + (index + 0.5) * slot, BOTTOM + 20, name, middle)),
    label((LEFT + RIGHT) / 2, BOTTOM + 46, plot.categoryTitle, { ...middle, fill: FAINT }),
    label(-(TOP + BOTTOM) / 2, 20, plot.valueTitle, { ...middle, fill: FAINT, transform: 'rotate(-90)' }),
  ];
}

function legend({ series, reference }: Plot): Markup[] {
  const keys = series.map(({ name }, index) => ({
    name,
    look: { stroke: colourOf(index), 'stroke-width': 6 },
  }));
  const y = TOP - 20;
  let x = LEFT;
  return [...keys, ...(reference ? [{ name: reference.name, look: DASHED }] : [])].flatMap(
    ({ name, look }) => {
      const key = [el('line', { x1: x, x2: x + 16, y1: y, y2: y, ...look }), label(x + 22, y + 4, name)];
      x += 40 + name.length * LETTER_WIDTH;
      return key;
    },
  );
}

function marks(plot: Plot, index: number, heightOf: Height): Markup[] {
  const slot = (RIGHT - LEFT) / plot.categories.length;
  const width = (slot * BARS_SHARE) / plot.series.length;
  const isBars = plot.style === 'bars';
  const offset = isBars ? (index - (plot.series.length - 1) / 2) * width : 0;
  const placed = plot.series[index].points.flatMap((point, category) =>
    point ? [{ ...point, x: LEFT + (category + 0.5) * slot + offset, y: heightOf(point.value) }] : [],
  );
  const [colour, base] = [colourOf(index), heightOf(0)];
  const pair = (x: number, y: number): string => `${x.toFixed(1)},${y.toFixed(1)}`;
  const errorBars = placed.flatMap(({ x, value, error }) => {
    if (error === undefined) return [];
    const [top, bottom] = [heightOf(value + error), heightOf(value - error)];
    const d = `M${pair(x - 5, top)}h10M${pair(x - 5, bottom)}h10M${pair(x, top)}L${pair(x, bottom)}`;
    return [el('path', { d, stroke: isBars ? INK : colour, 'stroke-width': 1.5 })];
  });
  const shapes = placed.map(({ x, y }) =>
    isBars
      ? el('rect', {
          x: x - width / 2,
          y: Math.min(y, base),
          width: width - 1,
          height: Math.abs(base - y),
          fill: colour,
        })
      : el('circle', { cx: x, cy: y, r: 4.5, fill: colour }),
  );
  const points = placed.map(({ x, y }) => pair(x, y)).join(' ');
  const line = isBars ? [] : [el('polyline', { points, fill: 'none', stroke: colour, 'stroke-width': 2 })];
  return [...line, ...shapes, ...errorBars];
}

export function drawPlot(plot: Plot): string {
  const { series, reference } = plot;
  const reaches = series
    .flatMap(({ points }) => points.filter((point) => point !== null))
    .flatMap(({ value, error = 0 }) => [value - error, value + error]);
  const axis = (plot.scale === 'log' ? logAxis : linearAxis)([
    ...reaches,
    ...(reference ? [reference.value] : []),
  ]);
  const heightOf: Height = (value) => BOTTOM - axis.share(value) * (BOTTOM - TOP);
  const picture = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: WIDTH,
    height: HEIGHT,
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
  };
  const svg = block('svg', { ...picture, 'font-family': 'sans-serif', 'font-size': 12, fill: INK }, [
    el('title', {}, plot.title),
    ...frame(plot, axis.ticks, heightOf),
    ...legend(plot),
    reference ? level(heightOf(reference.value), DASHED) : null,
    ...series.flatMap((_, index) => marks(plot, index, heightOf)),
  ]);
  return `${svg.text}\n`;
}
