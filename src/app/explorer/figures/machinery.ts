/** A machine with no arbiter to show: its set of squares, its registers, and the table that it steps through. */
import { el, type Content } from '../../../platform/wording/markup.ts';
import type { Machinery } from '../signals/generatorMap.ts';
import { bold, box, CURRENT, INK, label, WIDTHS, type Figure } from './drawing.ts';
import { drawWinner } from './marks.ts';
import { light, LINE, miniBoard, stages } from './panels.ts';
import type { Scene } from './scene.ts';

const LAYOUTS = {
  wide: { cell: 18, registers: { x: 190, across: 2, pitch: 230 }, text: 13, characters: 88 },
  narrow: { cell: 16, registers: { x: 150, across: 1, pitch: 0 }, text: 11, characters: 55 },
} as const;
const REGISTER_LINE = 24;
const TABLE_LINE = 21;
const MOST_ROWS = 8;
const MONOSPACE = 'Consolas, "DejaVu Sans Mono", Menlo, monospace';

/** A long table runs on in a second column. Gives it, and where it ends. */
function tableOf(
  { title, lines, current }: Machinery['table'],
  top: number,
  { format }: Scene,
): [Content, number] {
  const { text, characters } = LAYOUTS[format];
  const columns = Math.ceil(lines.length / MOST_ROWS);
  const [width, room] = [(WIDTHS[format] - 4) / columns, Math.floor(characters / columns)];
  const rows = lines.map((line, index) => {
    const x = 2 + Math.floor(index / MOST_ROWS) * width;
    const y = top + (1.2 + (index % MOST_ROWS)) * TABLE_LINE;
    const shown = line.length > room ? `${line.slice(0, room - 1)}…` : line;
    return [
      index === current &&
        box({ x: x + width / 2, y }, width - 2, TABLE_LINE, { ...CURRENT, 'stroke-width': 2 }),
      label(x + 6, y, shown.replaceAll(' ', '\u00a0'), {
        anchor: 'start',
        size: text,
        bold: index === current,
      }),
    ];
  });
  return [
    [label(4, top, bold(title), { anchor: 'start' }), el('g', { 'font-family': MONOSPACE }, rows)],
    top + (1 + Math.min(lines.length, MOST_ROWS)) * TABLE_LINE,
  ];
}

export function machineryFigure(scene: Scene, { set, registers, table }: Machinery): Figure {
  const width = WIDTHS[scene.format];
  const { cell, registers: grid } = LAYOUTS[scene.format];
  const middle = { x: 4 + 4 * cell, y: 4 + 4 * cell };
  const entries = Object.entries(registers);
  const values = entries.map(([name, value], index) =>
    label(
      grid.x + (index % grid.across) * grid.pitch,
      16 + Math.floor(index / grid.across) * REGISTER_LINE,
      [bold(`${name}: `), value],
      { anchor: 'start' },
    ),
  );
  const below = Math.max(8 * cell + 26, Math.ceil(entries.length / grid.across) * REGISTER_LINE + 4);
  const [chips, bottom] = stages(scene.moment.generator.stage, below + 16, width);
  const [rows, height] = tableOf(table, bottom + LINE, scene);
  return {
    width,
    height,
    label: `The machinery: ${set.title}, the registers and the ${table.title.toLowerCase()}`,
    body: [
      miniBoard(middle, cell, (square, at) => [
        light(set.squares, square, at, cell),
        square === set.pointer && drawWinner(at, cell + 3),
      ]),
      label(middle.x, 8 * cell + 16, set.title, { size: 14, fill: INK.soft }),
      values,
      chips,
      rows,
    ],
  };
}
