/** A neural network: each side's accumulators, and the adder tree over their weighted activations. */
import { COLOURS, type Colour } from '../../../machine/chess/pieces.ts';
import { OUTPUT_SHIFT } from '../../../machine/evaluation/network/network.ts';
import { el, type Content } from '../../../platform/wording/markup.ts';
import type { AdderNode } from '../circuit/circuit.ts';
import { isScoreSettled } from '../run/moment.ts';
import { networkIn, type Neuron, readNetworkScore, readNeurons } from '../signals/neurons.ts';
import type { Signals } from '../signals/signals.ts';
import { heightOf, leavesOf, readSum } from '../signals/sums.ts';
import { capitalised, withSign } from '../words.ts';
import { bold, box, type Figure, INK, label, type Point, stroke, WIDTHS, xy } from './drawing.ts';
import type { Scene } from './scene.ts';

const ACROSS = { wide: 16, narrow: 8 } as const;
const [ROW, HEADING, BAR, LEVEL, SUM_WIDTH] = [21, 22, 20, 22, 46];

function accumulators(view: Colour, neurons: readonly Neuron[], top: number, { format }: Scene): Content {
  const width = WIDTHS[format] / ACROSS[format];
  const cells = neurons.map(({ sum, activation }, index) => {
    const at = {
      x: ((index % ACROSS[format]) + 0.5) * width,
      y: top + HEADING + (Math.floor(index / ACROSS[format]) + 0.5) * ROW,
    };
    const fires = activation > 0;
    return el(
      'g',
      { class: fires && `fires ${view}` },
      el('title', {}, `Neuron ${index}: activation ${activation}`),
      box(
        at,
        width - 3,
        ROW - 3,
        fires ? { fill: INK.lamp, stroke: INK.text } : { fill: INK.faint, stroke: null },
      ),
      label(at.x, at.y, withSign(sum), { size: 13, bold: fires, fill: fires ? INK.text : INK.soft }),
    );
  });
  return [
    label(2, top + 11, [bold(`${capitalised(view)}'s accumulators. `), 'A framed one fires.'], {
      anchor: 'start',
      size: 14,
    }),
    cells,
  ];
}

/** From the leaves at the top to the root. A sum is written where there is room. */
function tree(signals: Signals, root: AdderNode, top: number, width: number): Content {
  const leaves = leavesOf(root);
  const pitch = (width - SUM_WIDTH) / leaves.length;
  const largest = Math.max(1, ...leaves.map((leaf) => Math.abs(readSum(signals, leaf))));
  const [wires, marks]: Content[][] = [[], []];
  const place = (node: AdderNode): Point => {
    const value = readSum(signals, node);
    if (node.inputs.length === 0) {
      const [x, height] = [
        SUM_WIDTH / 2 + (leaves.indexOf(node) + 0.5) * pitch,
        (BAR * Math.abs(value)) / largest,
      ];
      const bar = { x: x - 0.4 * pitch, y: top + BAR - (value > 0 ? height : 0), width: 0.8 * pitch, height };
      marks.push(
        el(
          'rect',
          { ...bar, fill: value > 0 ? INK.blue : INK.orange },
          el('title', {}, `${node.term}: ${value}`),
        ),
      );
      return { x, y: top + BAR };
    }
    const inputs = node.inputs.map(place);
    const at = {
      x: inputs.reduce((sum, { x }) => sum + x, 0) / inputs.length,
      y: top + 1.4 * BAR + LEVEL * heightOf(node),
    };
    wires.push(stroke(inputs.map((from) => `M${xy(from)}V${at.y}H${at.x}`).join(''), INK.line, 1));
    if (node === root || leavesOf(node).length * pitch >= SUM_WIDTH)
      marks.push(
        box(at, SUM_WIDTH, LEVEL - 4, { rx: 9, stroke: INK.text }),
        label(at.x, at.y, bold(withSign(value)), { size: 12.5 }),
      );
    return at;
  };
  place(root);
  return [wires, marks];
}

export function neuronsFigure(scene: Scene): Figure {
  const { moment, format } = scene;
  const { turn } = moment.position;
  const [network, signals] = [networkIn(moment.run.circuit), moment.run.signalsAt(moment.cycle)];
  const block = HEADING + ROW * Math.ceil(network.neurons / ACROSS[format]);
  const treeTop = 2 * block + HEADING + 4;
  const foot = treeTop + 1.4 * BAR + LEVEL * (heightOf(network.tree) + 1);
  const style = { anchor: 'start', size: 14 } as const;
  const score = `${withSign(readNetworkScore(signals, network))} for ${capitalised(turn)}`;
  return {
    width: WIDTHS[format],
    height: foot + 30,
    label: `The network, which scores ${score}`,
    body: [
      COLOURS.map((view, index) =>
        accumulators(view, readNeurons(signals, network, view, turn), index * block, scene),
      ),
      label(2, treeTop - 11, [bold('The adder tree. '), 'A bar is an activation times its weight.'], style),
      tree(signals, network.tree, treeTop, WIDTHS[format]),
      label(2, foot, [`The sum over ${2 ** OUTPUT_SHIFT}, plus the tempo: `, bold(score)], style),
      isScoreSettled(moment)
        ? label(2, foot + 19, 'Adders has it with a value for each piece and square.', {
            ...style,
            fill: INK.soft,
          })
        : label(2, foot + 19, bold('Not settled: the pipeline lags behind the board.'), {
            ...style,
            fill: INK.orange,
          }),
    ],
  };
}
