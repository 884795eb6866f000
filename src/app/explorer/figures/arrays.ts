/** The generator at a glance: what each array finds, what the mask lets through, and what the arbiter picks. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { Content } from '../../../platform/wording/markup.ts';
import type { ArrayState, Choice } from '../signals/generatorMap.ts';
import { has, squaresIn } from '../signals/signals.ts';
import {
  arrowHead,
  bold,
  box,
  INK,
  label,
  link,
  stroke,
  WIDTHS,
  WINNING,
  type Figure,
  type Point,
} from './drawing.ts';
import { machineryFigure } from './machinery.ts';
import { drawSuperPiece, drawWinner } from './marks.ts';
import { light, LINE, miniBoard, stages } from './panels.ts';
import { drawPiece } from './pieces.ts';
import type { Scene } from './scene.ts';

/** `columns` are the middles of the three boards and the winner; `head` is the room for a row's title. */
const LAYOUTS = {
  wide: { columns: [100, 298, 496, 660], cell: 16, loneCell: 20, head: 32, winner: 84, registersAcross: 3 },
  narrow: {
    columns: [52, 154, 256, 344],
    cell: 10.5,
    loneCell: 10.5,
    head: 50,
    winner: 52,
    registersAcross: 2,
  },
} as const;

function arrow(x: number, y: number, reach: number): Content {
  return [
    stroke(`M${x - reach} ${y}h${reach}`, INK.soft, 2),
    arrowHead({ x: x + reach, y }, { x, y }, reach, INK.soft),
  ];
}

function winnerBox({ moment, format }: Scene, { winner }: Choice, at: Point, isHeeded: boolean): Content {
  const size = LAYOUTS[format].winner;
  const frame = box(at, size, size * 1.15, winner !== null && isHeeded ? WINNING : {});
  if (winner === null) return [frame, label(at.x, at.y, 'none', { size: 17, fill: INK.soft })];
  const piece = drawPiece(moment.position.board[winner], { x: at.x, y: at.y - size * 0.18 }, size * 0.6);
  return [
    frame,
    piece,
    label(at.x, at.y + (piece ? size * 0.33 : 0), SQUARE_NAMES[winner], { size: 10 + size / 7, bold: true }),
  ];
}

function heading({ format }: Scene, { title, question, isHeeded }: ArrayState, y: number): Content {
  const style = { anchor: 'end', size: 14, bold: isHeeded, fill: isHeeded ? INK.green : INK.soft } as const;
  return [
    label(12, y, [bold(`${title}: `), format === 'wide' && question], { anchor: 'start' }),
    format === 'narrow' && label(12, y + 18, question, { anchor: 'start' }),
    label(WIDTHS[format] - 12, y, isHeeded ? '● answer used' : '○ answer not used', style),
  ];
}

/** From what is found, through the mask, to the winner. */
function flow(scene: Scene, array: ArrayState, choice: Choice, y: number, cell: number): Content {
  const [found, mask, asking, winner] = LAYOUTS[scene.format].columns;
  const { open } = scene.moment.generator;
  const caption = (x: number, text: string): Content =>
    label(x, y + 4 * cell + 11, text, {
      size: text.length > 12 && scene.format === 'narrow' ? 11.5 : 14,
      fill: INK.soft,
    });
  // Check, quiescence and the cursor keep squares from asking too.
  const [masked, barred] = [array.found & ~open, array.found & open & ~choice.asking].map(
    (bits) => squaresIn(bits).length,
  );
  const reach = Math.min(9, cell / 2);
  return [
    miniBoard({ x: found, y }, cell, (square, at) => [
      square === array.superPiece && drawSuperPiece(at, cell * 0.48),
      light(array.found, square, at, cell),
    ]),
    caption(found, `${squaresIn(array.found).length} found`),
    label((found + mask) / 2, y, '−', { size: 6 + cell, fill: INK.soft }),
    miniBoard({ x: mask, y }, cell, (square, at) => [
      !has(open, square) && box(at, cell, cell, { rx: null, stroke: INK.paper, fill: INK.text }),
      light(array.found & ~choice.asking, square, at, cell),
    ]),
    caption(mask, `${masked} masked${barred > 0 ? `, ${barred} barred` : ''}`),
    arrow((mask + asking) / 2, y, reach),
    miniBoard({ x: asking, y }, cell, (square, at) => [
      light(choice.asking, square, at, cell),
      square === choice.winner && drawWinner(at, cell + 5),
    ]),
    caption(asking, `${squaresIn(choice.asking).length} asking`),
    arrow((asking + 4 * cell + winner - LAYOUTS[scene.format].winner / 2) / 2, y, reach),
    winnerBox(scene, choice, { x: winner, y }, array.isHeeded),
    caption(winner, 'arbiter'),
  ];
}

export function arraysFigure(scene: Scene): Figure {
  const { generator, offer, killer, inCheck } = scene.moment;
  if (generator.machinery) return machineryFigure(scene, generator.machinery);
  const [layout, width] = [LAYOUTS[scene.format], WIDTHS[scene.format]];
  const rows = generator.arrays.flatMap((array) => (array.choice ? [{ array, choice: array.choice }] : []));
  const cell = rows.length > 1 ? layout.cell : layout.loneCell;
  const pitch = layout.head + 8 * cell + 30;
  const drawn = rows.map(({ array, choice }, index) =>
    link(
      `array=${array.id}`,
      `Show the ${array.title.toLowerCase()} on the board`,
      box(
        { x: width / 2, y: (index + 0.5) * pitch - 1 },
        width - 4,
        pitch - 6,
        array === scene.array ? { stroke: INK.blue, 'stroke-width': 2.5 } : {},
      ),
      heading(scene, array, index * pitch + 17),
      flow(scene, array, choice, index * pitch + layout.head + 4 * cell, cell),
    ),
  );
  const [chips, bottom] = stages(generator.stage, rows.length * pitch + 15, width);
  const across = layout.registersAcross;
  const registers = Object.entries({
    'Move on offer': offer,
    Killer: killer,
    'In check': inCheck ? 'yes' : 'no',
  }).map(([name, value], index) =>
    label(
      4 + (index % across) * 220,
      bottom + LINE * (1 + Math.floor(index / across)),
      [bold(`${name}: `), value ?? 'none'],
      { anchor: 'start' },
    ),
  );
  return {
    width,
    height: bottom + LINE * Math.ceil(registers.length / across) + 12,
    label: 'The move generator: arrays, mask and arbiters',
    body: [drawn, chips, registers],
  };
}
