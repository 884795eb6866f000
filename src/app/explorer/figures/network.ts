/** The two levels of a priority network: the best priority that is present, then the first square that has it. */
import { fileOf, rankOf, SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { Attributes, Content } from '../../../platform/wording/markup.ts';
import { readPriorities } from '../signals/comparators.ts';
import type { Choice } from '../signals/generatorMap.ts';
import type { Network } from '../signals/network.ts';
import { bold, box, CURRENT, INK, label, stroke, WIDTHS, WINNING, type Point } from './drawing.ts';
import type { Scene } from './scene.ts';

const CELLS = { wide: { x: 72, y: 34 }, narrow: { x: 40, y: 34 } } as const;
const LINE = 36;
const LOW = { fill: INK.faint, stroke: null } as const;
const HIGH = { fill: INK.paleLamp, stroke: INK.text } as const;

function chip(at: Point, width: number, text: Content, style: Attributes): Content {
  const isLow = style === LOW;
  return [
    box(at, width - 5, LINE - 7, style),
    label(at.x, at.y, text, { size: width > 50 ? 16 : 13, fill: isLow ? INK.soft : INK.text }),
  ];
}

function heading(y: number, level: string, text: string): Content {
  return label(2, y, [bold(`${level}: `), text], { anchor: 'start', size: 14 });
}

/** Gives the drawing, and where it ends. */
export function networkDrawing(
  { moment: { run, cycle }, format, square: chosen }: Scene,
  choice: Choice,
  { lines, best, finalists }: Network,
  top: number,
): [Content, number] {
  const cell = CELLS[format];
  const across = Math.floor(WIDTHS[format] / cell.x);
  const first = lines.map(({ priority, isHigh }, index) => {
    const at = {
      x: 2 + ((index % across) + 0.5) * cell.x,
      y: top + (Math.floor(index / across) + 1.2) * LINE,
    };
    return chip(at, cell.x, bold(priority), priority === best ? CURRENT : isHigh ? HIGH : LOW);
  });

  const middle = top + (Math.ceil(lines.length / across) + 1.3) * LINE;
  const rankY = (rank: number): number => middle + (8 - rank) * cell.y;
  const placeOf = (square: number): Point => ({
    x: 2 + (fileOf(square) + 0.5) * cell.x,
    y: rankY(rankOf(square)),
  });
  const squares = readPriorities(run.signalsAt(cycle), choice).map((priority, square) => {
    const name = SQUARE_NAMES[square];
    if (priority === 0) return chip(placeOf(square), cell.x, name, LOW);
    return chip(placeOf(square), cell.x, [`${name}:`, bold(priority)], priority === best ? CURRENT : HIGH);
  });
  const x = WIDTHS[format] - cell.x / 2 - 2;
  const second = finalists.map((square, rank) => {
    const at = { x, y: rankY(rank) };
    if (square === null) return chip(at, cell.x, '–', LOW);
    const wins = square === choice.winner;
    return [
      stroke(`M${8 * cell.x + 2} ${at.y}H${x}`, wins ? INK.orange : INK.text, wins ? 3.5 : 1.4),
      chip(at, cell.x, bold(SQUARE_NAMES[square]), wins ? WINNING : CURRENT),
    ];
  });

  const dashed = { fill: 'none', stroke: INK.blue, 'stroke-width': 2, 'stroke-dasharray': '4 3' };
  const drawn = [
    heading(top + 12, 'Level 1', 'a line for each priority. The best that is high wins.'),
    first,
    heading(middle, 'Level 2', 'the lowest square with that priority wins.'),
    squares,
    second,
    chosen !== null && box(placeOf(chosen), cell.x, cell.y, dashed),
  ];
  return [drawn, rankY(0) + cell.y / 2 + 2];
}
