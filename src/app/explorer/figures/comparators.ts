/** An arbiter's 63 comparators. Three levels settle each rank, so the tree is drawn over the board's own shape. */
import { fileOf, rankOf, SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { readComparators, type Contender } from '../signals/comparators.ts';
import type { ArrayState, Choice } from '../signals/generatorMap.ts';
import { box, HEIGHT, INK, label, stroke, WIDTH, WINNING, xy, type Figure, type Point } from './drawing.ts';
import { el, type Content } from './markup.ts';
import type { Scene } from './scene.ts';

const RANK_LEVEL = 3;
const [LEAF_WIDTH, LEAF_HEIGHT, RANK_HEIGHT, TOP] = [48, 22, 47.5, 29];
const PILL_WIDTH = 60;

/** Levels up to the rank's own stand above their leaves; from there on they march to the right. */
function placeOf(level: number, index: number): Point {
  const [first, last] = [index << level, ((index + 1) << level) - 1];
  const rank = (rankOf(first) + rankOf(last)) / 2;
  const leafY = TOP + (8 - rank) * RANK_HEIGHT - LEAF_HEIGHT / 2 - 2;
  if (level >= RANK_LEVEL) return { x: 438 + (level - RANK_LEVEL) * 82, y: leafY - 14 };
  const x = 2 + ((fileOf(first) + fileOf(last)) / 2 + 0.5) * LEAF_WIDTH;
  return { x, y: leafY - (level === 0 ? 0 : LEAF_HEIGHT / 2 + level * 5.5) };
}

/** From an input to its comparator. */
function wirePath(level: number, index: number): string {
  const [from, to] = [placeOf(level, index), placeOf(level + 1, index >> 1)];
  if (level >= RANK_LEVEL) return `M${xy(from)}H${to.x - PILL_WIDTH / 2 - 11}V${to.y}H${to.x}`;
  if (level < RANK_LEVEL - 1) return `M${xy(from)}V${to.y}H${to.x}`;
  return `M${xy(from)}V${from.y - 5.5}H${to.x - PILL_WIDTH / 2 - 11}V${to.y}H${to.x}`;
}

function contenderBox(level: number, at: Point, { square, priority }: Contender, wins: boolean): Content {
  const isLeaf = level === 0;
  const [width, height] = isLeaf ? [LEAF_WIDTH - 3, LEAF_HEIGHT] : [PILL_WIDTH, 28];
  if (priority === 0) {
    const quiet = { size: 12, fill: INK.soft };
    return [
      box(at, width, height, { fill: INK.faint, stroke: null }),
      label(at.x, at.y, isLeaf ? SQUARE_NAMES[square] : 'none', quiet),
    ];
  }
  const text = [`${SQUARE_NAMES[square]}:`, el('tspan', { 'font-weight': 700 }, priority)];
  return [
    box(at, width, height, wins ? WINNING : { fill: INK.paleLamp, stroke: INK.text }),
    label(at.x, at.y, text, { size: (isLeaf ? 15 : 18) - (priority > 9 ? 3 : 0) }),
  ];
}

/** An array without an arbiter gives way to the one that is being watched. */
function arbitrated({ array, moment }: Scene): [ArrayState, Choice] {
  const { focus, arrays } = moment.generator;
  for (const candidate of [array, focus, ...arrays])
    if (candidate.choice) return [candidate, candidate.choice];
  throw new Error('The generator has no arbiter.');
}

export function comparatorsFigure(scene: Scene): Figure {
  const { run, cycle } = scene.moment;
  const [array, choice] = arbitrated(scene);
  const levels = readComparators(run.signalsAt(cycle), choice);
  const all = levels.flatMap((contenders, level) =>
    contenders.map((contender, index) => {
      const wins = contender.priority > 0 && contender.square === choice.winner;
      return { level, index, contender, wins };
    }),
  );
  const wires = all.slice(0, -1);
  const paths = (chosen: typeof wires): string =>
    chosen.map(({ level, index }) => wirePath(level, index)).join('');
  const winner = choice.winner === null ? 'No square asks' : `${SQUARE_NAMES[choice.winner]} wins`;
  const selected = scene.square === null ? null : placeOf(0, scene.square);
  return {
    width: WIDTH,
    height: HEIGHT,
    label: `The comparator tree of the ${array.title.toLowerCase()}. ${winner}.`,
    body: [
      label(4, 11, [el('tspan', { 'font-weight': 700 }, `${array.title}'s arbiter: `), array.question], {
        anchor: 'start',
      }),
      stroke(paths(wires), '#d3d9e0', 1),
      stroke(paths(wires.filter(({ contender }) => contender.priority > 0)), INK.text, 1.4),
      stroke(paths(wires.filter(({ wins }) => wins)), INK.orange, 4),
      all
        .filter(({ level }) => level === 0 || level >= RANK_LEVEL)
        .map(({ level, index, contender, wins }) =>
          contenderBox(level, placeOf(level, index), contender, wins),
        ),
      selected &&
        box(selected, LEAF_WIDTH + 1, LEAF_HEIGHT + 4, {
          fill: 'none',
          stroke: INK.blue,
          'stroke-width': 2,
          'stroke-dasharray': '4 3',
        }),
      label(WIDTH - 4, placeOf(6, 0).y - 28, 'winner', { anchor: 'end', bold: true }),
      ['square:priority', 'The higher priority goes on;', 'on a tie, the lower square.'].map((line, index) =>
        label(WIDTH - 4, HEIGHT - 46 + 17 * index, line, { anchor: 'end', size: 13, fill: INK.soft }),
      ),
    ],
  };
}
