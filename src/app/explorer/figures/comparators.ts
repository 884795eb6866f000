/** An arbiter's 63 comparators. Three levels settle each rank, so the tree is drawn over the board's own shape. */
import { fileOf, rankOf, SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { Content } from '../../../platform/wording/markup.ts';
import { readComparators, type Contender } from '../signals/comparators.ts';
import type { ArrayState, Choice } from '../signals/generatorMap.ts';
import { readNetwork } from '../signals/network.ts';
import { bold, box, INK, label, stroke, WIDTHS, WINNING, xy, type Figure, type Point } from './drawing.ts';
import { networkDrawing } from './network.ts';
import type { Scene } from './scene.ts';

const RANK_LEVEL = 3;
const LEVEL_RISE = 6;

interface Layout {
  readonly top: number;
  readonly leaf: Point;
  /** The box of a comparator from the rank's level on, and the distance between two levels of them. */
  readonly pill: Point;
  readonly pitch: number;
  readonly isStacked: boolean;
}

const LAYOUTS: Readonly<Record<Scene['format'], Layout>> = {
  wide: { top: 27, leaf: { x: 48, y: 23 }, pill: { x: 60, y: 28 }, pitch: 82, isStacked: false },
  narrow: { top: 44, leaf: { x: 27, y: 33 }, pill: { x: 28, y: 36 }, pitch: 40, isStacked: true },
};

const rankHeight = ({ leaf }: Layout): number => leaf.y + 4 * LEVEL_RISE + 3;

/** Levels up to the rank's own stand above their leaves; from there on they march to the right. */
function placeOf(layout: Layout, level: number, index: number): Point {
  const { top, leaf, pill, pitch } = layout;
  const [first, last] = [index << level, ((index + 1) << level) - 1];
  const leafY = top + (8 - (rankOf(first) + rankOf(last)) / 2) * rankHeight(layout) - leaf.y / 2;
  const y = level === 0 ? leafY : leafY - leaf.y / 2 - Math.min(level, RANK_LEVEL) * LEVEL_RISE;
  if (level < RANK_LEVEL) return { x: 2 + ((fileOf(first) + fileOf(last)) / 2 + 0.5) * leaf.x, y };
  return { x: 8 * leaf.x + (level - RANK_LEVEL + 1) * pitch - pill.x / 2 + 1, y: y + 10 };
}

/** From an input to its comparator. */
function wirePath(layout: Layout, level: number, index: number): string {
  const [from, to] = [placeOf(layout, level, index), placeOf(layout, level + 1, index >> 1)];
  if (level < RANK_LEVEL - 1) return `M${xy(from)}V${to.y}H${to.x}`;
  const rise = level < RANK_LEVEL ? `v${-LEVEL_RISE}` : '';
  return `M${xy(from)}${rise}H${to.x - layout.pitch / 2}V${to.y}H${to.x}`;
}

function contenderBox(
  layout: Layout,
  level: number,
  at: Point,
  { square, priority }: Contender,
  wins: boolean,
): Content {
  const isLeaf = level === 0;
  const [width, height] = isLeaf ? [layout.leaf.x - 3, layout.leaf.y] : [layout.pill.x, layout.pill.y];
  const name = SQUARE_NAMES[square];
  if (priority === 0) {
    return [
      box(at, width, height, { fill: INK.faint, stroke: null }),
      label(at.x, at.y, isLeaf ? name : '–', { size: 12, fill: INK.soft }),
    ];
  }
  const frame = box(at, width, height, wins ? WINNING : { fill: INK.paleLamp, stroke: INK.text });
  if (layout.isStacked)
    return [
      frame,
      label(at.x, at.y - 8, name, { size: 14 }),
      label(at.x, at.y + 7, bold(priority), { size: 13 }),
    ];
  return [
    frame,
    label(at.x, at.y, [`${name}:`, bold(priority)], { size: (isLeaf ? 15 : 18) - (priority > 9 ? 3 : 0) }),
  ];
}

/** An array without an arbiter gives way to the one that is being watched. */
function arbitrated({ array, moment }: Scene): [ArrayState, Choice] {
  const { focus, arrays } = moment.generator;
  for (const candidate of [array, focus, ...arrays])
    if (candidate.choice) return [candidate, candidate.choice];
  throw new Error('The generator has no arbiter.');
}

function tree({ moment: { run, cycle }, square }: Scene, layout: Layout, choice: Choice): Content {
  const all = readComparators(run.signalsAt(cycle), choice).flatMap((contenders, level) =>
    contenders.map((contender, index) => ({
      level,
      index,
      contender,
      wins: contender.priority > 0 && contender.square === choice.winner,
    })),
  );
  const wires = all.slice(0, -1);
  const paths = (chosen: typeof wires): string =>
    chosen.map(({ level, index }) => wirePath(layout, level, index)).join('');
  const dashed = { fill: 'none', stroke: INK.blue, 'stroke-width': 2, 'stroke-dasharray': '4 3' };
  return [
    stroke(paths(wires), '#ccd3db', 1),
    stroke(paths(wires.filter(({ contender }) => contender.priority > 0)), INK.text, 1.4),
    stroke(paths(wires.filter(({ wins }) => wins)), INK.orange, 3.5),
    all
      .filter(({ level }) => level === 0 || level >= RANK_LEVEL)
      .map(({ level, index, contender, wins }) =>
        contenderBox(layout, level, placeOf(layout, level, index), contender, wins),
      ),
    square !== null && box(placeOf(layout, 0, square), layout.leaf.x + 2, layout.leaf.y + 5, dashed),
  ];
}

/** Gives the drawing, and where it ends. */
function treeDrawing(scene: Scene, layout: Layout, choice: Choice): [Content, number] {
  const height = layout.top + 8 * rankHeight(layout) + 26;
  const rule = label(2, height - 10, 'The higher priority goes on; on a tie, the lower square.', {
    anchor: 'start',
    size: 14,
    fill: INK.soft,
  });
  return [[tree(scene, layout, choice), rule], height];
}

export function comparatorsFigure(scene: Scene): Figure {
  const layout = LAYOUTS[scene.format];
  const [array, choice] = arbitrated(scene);
  const network = readNetwork(scene.moment.run.signalsAt(scene.moment.cycle), choice);
  const [drawing, height] = network
    ? networkDrawing(scene, choice, network, layout.top)
    : treeDrawing(scene, layout, choice);
  const winner = choice.winner === null ? 'No square asks' : `${SQUARE_NAMES[choice.winner]} wins`;
  return {
    width: WIDTHS[scene.format],
    height,
    label: `The ${network ? 'priority network' : 'comparator tree'} of the ${array.title.toLowerCase()}. ${winner}.`,
    body: [
      label(2, 11, [bold(`${array.title}'s arbiter: `), !layout.isStacked && array.question], {
        anchor: 'start',
      }),
      layout.isStacked && label(2, 29, array.question, { anchor: 'start' }),
      label(WIDTHS[scene.format] - 2, 11, bold(winner), { anchor: 'end', fill: INK.orange }),
      drawing,
    ],
  };
}
