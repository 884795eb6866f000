/** The evaluator's adder tree: each term's share, the partial sums, and the blend that makes the score. */
import { FULL_PHASE } from '../../../machine/evaluation/phase.ts';
import { HALVES } from '../../../machine/evaluation/termFeatures.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import { el, type Content } from '../../../platform/wording/markup.ts';
import { adderTreeIn, type AdderNode } from '../circuit/circuit.ts';
import { isScoreSettled, staticScoreOf } from '../run/moment.ts';
import type { Signals } from '../signals/signals.ts';
import { heightOf, leavesOf, readSum } from '../signals/sums.ts';
import { capitalised, withSign } from '../words.ts';
import {
  bold,
  box,
  CURRENT,
  INK,
  label,
  link,
  stroke,
  WIDTHS,
  xy,
  type Figure,
  type Point,
} from './drawing.ts';
import type { Scene } from './scene.ts';

/** A term's bar starts at `axis`, `barY` below the row's middle. The rows end at `rows`, and an adder is `sum` wide. */
const LAYOUTS = {
  wide: { axis: 212, bar: { x: 72, y: 16 }, barY: 0, rows: 350, sum: 62, textSize: 16 },
  narrow: { axis: 78, bar: { x: 72, y: 5 }, barY: 11, rows: 156, sum: 45, textSize: 14 },
} as const;
const [TOP, ROW, LEAST_ROWS] = [38, 36, 4];

function termRow(scene: Scene, term: string, value: number, share: number, y: number): Content {
  const { axis, bar, barY, rows, textSize } = LAYOUTS[scene.format];
  const length = bar.x * Math.abs(share);
  const isChosen = scene.term === term;
  const textY = y - barY / 3;
  return link(
    `term=${isChosen ? '' : term}`,
    `${term}: ${value}. ${isChosen ? 'Map all terms' : 'Map this term'}`,
    box({ x: rows / 2 + 1, y }, rows - 2, ROW - 4, isChosen ? CURRENT : { fill: INK.faint, stroke: null }),
    label(8, textY, term, {
      anchor: 'start',
      bold: isChosen,
      size: Math.min(textSize, (textSize * 15) / term.length),
    }),
    el('rect', {
      x: value < 0 ? axis - length : axis,
      y: y + barY - bar.y / 2,
      width: length,
      height: bar.y,
      fill: value < 0 ? INK.orange : INK.blue,
    }),
    stroke(`M${axis} ${y + barY - bar.y * 0.7}v${bar.y * 1.4}`, INK.text, 1),
    label(rows - 7, textY, withSign(value), { anchor: 'end', bold: true, size: textSize }),
  );
}

function tree(scene: Scene, signals: Signals, root: AdderNode, rowY: (leaf: AdderNode) => number): Content {
  const { rows, sum, textSize } = LAYOUTS[scene.format];
  const pitch = (WIDTHS[scene.format] - rows - 3) / heightOf(root);
  const width = Math.min(sum, pitch - 8);
  const wires: Content[] = [];
  const sums: Content[] = [];
  const place = (node: AdderNode): Point => {
    if (node.term !== null) return { x: rows, y: rowY(node) };
    const inputs = node.inputs.map(place);
    const right = rows + pitch * heightOf(node);
    const at = { x: right - width / 2, y: inputs.reduce((total, { y }) => total + y, 0) / inputs.length };
    inputs.forEach((from, index) => {
      const isOnPath = leavesOf(node.inputs[index]).some(({ term }) => term === scene.term);
      const path = `M${xy(from)}H${right - (pitch + width) / 2}V${at.y}H${at.x}`;
      wires.push(isOnPath ? stroke(path, INK.blue, 4) : stroke(path, INK.soft));
    });
    const isRoot = node === root;
    sums.push(
      box(at, width, isRoot ? 36 : 28, { rx: 12, stroke: INK.text, 'stroke-width': isRoot ? 3 : 1.2 }),
      label(at.x, at.y, bold(withSign(readSum(signals, node))), { size: (textSize * width) / sum }),
      isRoot && label(at.x, at.y - 30, bold('sum')),
    );
    return at;
  };
  place(root);
  return [wires, sums];
}

function halves(scene: Scene): Content {
  return HALVES.map((half, index) => {
    const at = { x: WIDTHS[scene.format] - 158 + index * 105, y: 16 };
    const isShown = half === scene.half;
    return link(
      `half=${half}`,
      `Show the ${half} tree`,
      box(at, 100, 26, isShown ? CURRENT : {}),
      label(at.x, at.y, half, { bold: isShown }),
    );
  });
}

function blend({ moment, format }: Scene, signals: Signals, y: number): Content {
  const [middlegame, endgame] = HALVES.map((half) =>
    withSign(readSum(signals, adderTreeIn(moment.run.circuit, half))),
  );
  const phase = signals.number(SEARCHER.evaluator.phase);
  const { tempo } = moment.run.circuit;
  const mover = capitalised(moment.position.turn) + (tempo ? `, with ${tempo} for the move` : '');
  const score = `${withSign(staticScoreOf(moment))} for ${mover}`;
  const style = { anchor: 'start', size: LAYOUTS[format].textSize + 1 } as const;
  return [
    label(
      4,
      y,
      `Blend by phase: ${middlegame} × ${phase}/${FULL_PHASE} and ${endgame} × ${FULL_PHASE - phase}/${FULL_PHASE}`,
      style,
    ),
    label(4, y + 23, ['Score: ', bold(score)], style),
    isScoreSettled(moment)
      ? label(4, y + 45, 'Click a term to see it alone in the heat map.', {
          ...style,
          size: 14,
          fill: INK.soft,
        })
      : label(4, y + 45, bold('Not settled: the pipeline lags behind the board.'), {
          ...style,
          size: 14,
          fill: INK.orange,
        }),
  ];
}

export function addersFigure(scene: Scene): Figure {
  const { run, cycle } = scene.moment;
  const signals = run.signalsAt(cycle);
  const root = adderTreeIn(run.circuit, scene.half);
  const leaves = leavesOf(root);
  const rowsHeight = ROW * Math.max(leaves.length, LEAST_ROWS);
  const rowY = (leaf: AdderNode): number => TOP + ((leaves.indexOf(leaf) + 0.5) * rowsHeight) / leaves.length;
  const values = leaves.map((leaf) => readSum(signals, leaf));
  const largest = Math.max(50, ...values.map(Math.abs));
  return {
    width: WIDTHS[scene.format],
    height: TOP + rowsHeight + 72,
    label: `The ${scene.half} adder tree, whose sum is ${readSum(signals, root)}`,
    body: [
      label(4, 16, [bold("White's advantage"), scene.format === 'wide' && ', term by term, in centipawns'], {
        anchor: 'start',
      }),
      halves(scene),
      tree(scene, signals, root, rowY),
      leaves.map((leaf, index) =>
        termRow(scene, leaf.term ?? '', values[index], values[index] / largest, rowY(leaf)),
      ),
      blend(scene, signals, TOP + rowsHeight + 16),
    ],
  };
}
