/** The evaluator's adder tree: each term's share, the partial sums, and the blend that makes the score. */
import { FULL_PHASE } from '../../../machine/parts/phase.ts';
import { HALVES } from '../../../machine/parts/termFeatures.ts';
import type { AdderNode } from '../circuit/circuit.ts';
import type { Moment } from '../run/moment.ts';
import { PATHS } from '../signals/searcher.ts';
import type { Signals } from '../signals/signals.ts';
import { leavesOf, readSum } from '../signals/sums.ts';
import { capitalised, withSign } from '../words.ts';
import {
  box,
  CURRENT,
  HEIGHT,
  INK,
  label,
  link,
  stroke,
  WIDTH,
  xy,
  type Figure,
  type Point,
} from './drawing.ts';
import { el, type Content } from './markup.ts';
import type { Scene } from './scene.ts';

const [TOP, BOTTOM] = [40, 56];
const [AXIS, BAR, VALUE, TREE_START, ROOT] = [214, 72, 342, 352, 676];

function heightOf(node: AdderNode): number {
  return Math.max(0, ...node.inputs.map((input) => heightOf(input) + 1));
}

/** The evaluator is a pipeline, so for a few cycles after the board changes it holds the last position's values. */
export function isScoreSettled({ run, cycle, node }: Moment): boolean {
  const returns = node.children.map(({ leftAt }) => leftAt).filter((leftAt) => leftAt < cycle);
  return cycle - Math.max(node.madeAt, ...returns) > run.circuit.scoreLatency;
}

function termRow(scene: Scene, term: string, value: number, largest: number, y: number): Content {
  const length = (BAR * Math.abs(value)) / largest;
  const isChosen = scene.term === term;
  return link(
    `term=${isChosen ? '' : term}`,
    `${term}: ${value}. ${isChosen ? 'Map all terms' : 'Map this term'}`,
    box(
      { x: TREE_START / 2 + 1, y },
      TREE_START - 2,
      29,
      isChosen ? CURRENT : { fill: INK.faint, stroke: null },
    ),
    label(10, y, term, { anchor: 'start', bold: isChosen, size: Math.min(15, 250 / term.length) }),
    el('rect', {
      x: value < 0 ? AXIS - length : AXIS,
      y: y - 8,
      width: length,
      height: 16,
      fill: value < 0 ? INK.orange : INK.blue,
    }),
    stroke(`M${AXIS} ${y - 11}v22`, INK.text, 1),
    label(VALUE, y, withSign(value), { anchor: 'end', bold: true, size: 16 }),
  );
}

function tree(scene: Scene, signals: Signals, root: AdderNode, rowY: (leaf: AdderNode) => number): Content {
  const wires: Content[] = [];
  const sums: Content[] = [];
  const place = (node: AdderNode): Point => {
    if (node.term !== null) return { x: TREE_START, y: rowY(node) };
    const inputs = node.inputs.map(place);
    const x = TREE_START + ((ROOT - TREE_START) * heightOf(node)) / heightOf(root);
    const at = { x, y: inputs.reduce((sum, { y }) => sum + y, 0) / inputs.length };
    inputs.forEach((from, index) => {
      const isOnPath = leavesOf(node.inputs[index]).some(({ term }) => term === scene.term);
      const path = `M${xy(from)}H${at.x - 42}V${at.y}H${at.x}`;
      wires.push(isOnPath ? stroke(path, INK.blue, 4) : stroke(path, INK.soft));
    });
    const isRoot = node === root;
    sums.push(
      box(at, isRoot ? 76 : 60, isRoot ? 38 : 28, {
        rx: 14,
        stroke: INK.text,
        'stroke-width': isRoot ? 2.5 : 1.2,
      }),
      label(at.x, at.y, withSign(readSum(signals, node)), { bold: true, size: isRoot ? 20 : 15 }),
      isRoot && label(at.x, at.y - 31, 'sum', { bold: true }),
    );
    return at;
  };
  place(root);
  return [wires, sums];
}

function halves(scene: Scene): Content {
  return HALVES.map((half, index) => {
    const at = { x: WIDTH - 172 + index * 114, y: 16 };
    const isShown = half === scene.half;
    return link(
      `half=${half}`,
      `Show the ${half} tree`,
      box(at, 108, 26, isShown ? CURRENT : {}),
      label(at.x, at.y, half, { bold: isShown }),
    );
  });
}

function blend({ moment }: Scene, signals: Signals, y: number): Content {
  const [middlegame, endgame] = HALVES.map((half) =>
    withSign(readSum(signals, moment.run.circuit.adders[half])),
  );
  const phase = signals.number(PATHS.phase);
  const score = `${withSign(signals.signed(PATHS.staticScore))} for ${capitalised(moment.position.turn)}`;
  const formula = `Blend by phase: ${middlegame} × ${phase}/${FULL_PHASE} and ${endgame} × ${FULL_PHASE - phase}/${FULL_PHASE}.  Score: `;
  return [
    label(4, y, [formula, el('tspan', { 'font-weight': 700 }, score)], { anchor: 'start', size: 17 }),
    isScoreSettled(moment)
      ? label(4, y + 24, 'Settled: these are the values of the position on the board.', {
          anchor: 'start',
          size: 14,
          fill: INK.soft,
        })
      : label(
          4,
          y + 24,
          '⧗ Not settled: the board has just changed, and the pipeline may still hold older values.',
          {
            anchor: 'start',
            size: 14,
            bold: true,
            fill: INK.orange,
          },
        ),
  ];
}

export function addersFigure(scene: Scene): Figure {
  const { run, cycle } = scene.moment;
  const signals = run.signalsAt(cycle);
  const root = run.circuit.adders[scene.half];
  const leaves = leavesOf(root);
  const height = Math.max(HEIGHT, TOP + BOTTOM + 32 * leaves.length);
  const rowY = (leaf: AdderNode): number =>
    TOP + ((leaves.indexOf(leaf) + 0.5) * (height - TOP - BOTTOM)) / leaves.length;
  const values = leaves.map((leaf) => readSum(signals, leaf));
  const largest = Math.max(50, ...values.map(Math.abs));
  return {
    width: WIDTH,
    height,
    label: `The ${scene.half} adder tree, whose sum is ${readSum(signals, root)}`,
    body: [
      label(
        4,
        16,
        [el('tspan', { 'font-weight': 700 }, "White's advantage"), ', term by term, in centipawns'],
        { anchor: 'start' },
      ),
      halves(scene),
      tree(scene, signals, root, rowY),
      leaves.map((leaf, index) => termRow(scene, leaf.term ?? '', values[index], largest, rowY(leaf))),
      blend(scene, signals, height - 35),
    ],
  };
}
