/** The generator at a glance: what each array finds, what the mask lets through, and what the arbiter picks. */
import { fileOf, rankOf, SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import type { ArrayState, Choice, GeneratorState } from '../signals/generatorMap.ts';
import { has, squaresIn, type SquareBits } from '../signals/signals.ts';
import { squareColour } from './board.ts';
import {
  arrowHead,
  box,
  CURRENT,
  HEIGHT,
  INK,
  label,
  link,
  stroke,
  WIDTH,
  WINNING,
  type Figure,
  type Point,
} from './drawing.ts';
import { drawHatching, drawSuperPiece, drawWinner } from './marks.ts';
import { el, type Content } from './markup.ts';
import { drawPiece } from './pieces.ts';
import type { Scene } from './scene.ts';

const ROWS_HEIGHT = 350;
const COLUMNS = [105, 300, 495];

function miniBoard({ x, y }: Point, cell: number, mark: (square: number, at: Point) => Content): Content {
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

function light(bits: SquareBits, square: number, { x, y }: Point, cell: number): Content {
  return has(bits, square) && el('circle', { cx: x, cy: y, r: cell * 0.3, fill: INK.lamp, stroke: INK.text });
}

function arrow(x: number, y: number): Content {
  return [stroke(`M${x - 11} ${y}h15`, INK.soft, 2), arrowHead({ x: x + 12, y }, { x, y }, 9, INK.soft)];
}

function winnerBox({ moment }: Scene, { winner }: Choice, at: Point, isHeeded: boolean): Content {
  const frame = box(at, 84, 92, winner !== null && isHeeded ? WINNING : {});
  if (winner === null) return [frame, label(at.x, at.y, 'none', { size: 18, fill: INK.soft })];
  const piece = drawPiece(moment.position.board[winner], { x: at.x, y: at.y - 15 }, 50);
  return [frame, piece, label(at.x, at.y + (piece ? 27 : 0), SQUARE_NAMES[winner], { size: 22, bold: true })];
}

function row(scene: Scene, array: ArrayState, choice: Choice, top: number, height: number): Content {
  const cell = Math.min((height - 58) / 8, 20);
  const y = top + height / 2 + 3;
  const caption = (x: number, text: string): Content =>
    label(x, y + 4 * cell + 12, text, { size: 14, fill: INK.soft });
  const { open } = scene.moment.generator;
  const { found, superPiece, isHeeded } = array;
  const closed = 64 - squaresIn(open).length;
  const isShown = array.id === scene.array.id;
  return link(
    `array=${array.id}`,
    `Show the ${array.title.toLowerCase()} on the board`,
    box(
      { x: WIDTH / 2, y: top + height / 2 },
      WIDTH - 4,
      height - 6,
      isShown ? { stroke: INK.blue, 'stroke-width': 2 } : {},
    ),
    label(14, top + 18, [el('tspan', { 'font-weight': 700 }, `${array.title}: `), array.question], {
      anchor: 'start',
    }),
    label(WIDTH - 14, top + 18, isHeeded ? '● answer used' : '○ answer not used', {
      anchor: 'end',
      size: 14,
      bold: isHeeded,
      fill: isHeeded ? INK.green : INK.soft,
    }),
    miniBoard({ x: COLUMNS[0], y }, cell, (square, at) => [
      square === superPiece && drawSuperPiece(at, cell * 0.48),
      light(found, square, at, cell),
    ]),
    caption(COLUMNS[0], `${squaresIn(found).length} found`),
    label((COLUMNS[0] + COLUMNS[1]) / 2, y, '&', { size: 22, fill: INK.soft }),
    miniBoard(
      { x: COLUMNS[1], y },
      cell,
      (square, at) =>
        !has(open, square) && [
          box(at, cell, cell, { rx: null, stroke: null, fill: INK.soft }),
          drawHatching(at, cell),
        ],
    ),
    caption(COLUMNS[1], `mask: ${closed} closed`),
    arrow((COLUMNS[1] + COLUMNS[2]) / 2, y),
    miniBoard({ x: COLUMNS[2], y }, cell, (square, at) => [
      light(choice.asking, square, at, cell),
      square === choice.winner && drawWinner(at, cell + 4),
    ]),
    caption(COLUMNS[2], `${squaresIn(choice.asking).length} wanted, and asking`),
    arrow(594, y),
    winnerBox(scene, choice, { x: 660, y }, isHeeded),
    caption(660, 'arbiter'),
  );
}

function stages({ title, names, current }: GeneratorState['stage'], y: number): Content {
  const widths = names.map((name) => 12 + 6.1 * name.length);
  const start = names.length > 6 ? 44 : 116;
  const scale = Math.min(1.3, (WIDTH - start - 2) / widths.reduce((sum, width) => sum + width + 3, 0));
  let x = start;
  return [
    label(4, y, title, { anchor: 'start', bold: true }),
    names.map((name, index) => {
      const width = widths[index] * scale;
      const at = { x: x + width / 2, y };
      x += width + 3 * scale;
      const isNow = name === current;
      return [
        box(at, width, 24, isNow ? CURRENT : {}),
        label(at.x, y, name, { size: 12 * scale, bold: isNow }),
      ];
    }),
  ];
}

export function arraysFigure(scene: Scene): Figure {
  const { generator, offer, killer, inCheck } = scene.moment;
  const rows = generator.arrays.flatMap((array) => (array.choice ? [{ array, choice: array.choice }] : []));
  const height = ROWS_HEIGHT / rows.length;
  const register = (x: number, name: string, value: string): Content =>
    label(x, HEIGHT - 12, [el('tspan', { 'font-weight': 700 }, `${name} `), value], { anchor: 'start' });
  return {
    width: WIDTH,
    height: HEIGHT,
    label: 'The move generator: arrays, mask and arbiters',
    body: [
      rows.map(({ array, choice }, index) => row(scene, array, choice, index * height, height)),
      stages(generator.stage, ROWS_HEIGHT + 17),
      register(4, 'Move on offer', offer ?? 'none'),
      register(220, 'Killer', killer ?? 'none'),
      register(370, 'In check', inCheck ? 'yes' : 'no'),
    ],
  };
}
