/** A timing diagram of the cycles around the current one. */
import type { Attributes, Content } from '../../../platform/wording/markup.ts';
import { readWave, wavesOf, type WaveValue } from '../signals/waves.ts';
import { box, INK, label, stroke, WIDTHS, type Figure } from './drawing.ts';
import type { Scene } from './scene.ts';

const [LEFT, TOP, ROW_HEIGHT, SWING] = [89, 22, 28, 10.5];
const CYCLE_WIDTH = 57;

const xOf = (column: number): number => LEFT + column * CYCLE_WIDTH;

function levels(values: readonly WaveValue[], y: number, step: number): Content {
  const yOf = (value: WaveValue): number => y + (value ? -SWING : SWING) * 0.8;
  const path = values.map((value) => `V${yOf(value)}h${step}`).join('');
  return stroke(`M${LEFT} ${yOf(values[0])}${path}`, INK.text, 1.8);
}

function bus(values: readonly WaveValue[], y: number): Content {
  const starts = values.flatMap((value, column) =>
    column === 0 || value !== values[column - 1] ? [column] : [],
  );
  return starts.map((start, index) => {
    const [left, right] = [xOf(start), xOf(starts.at(index + 1) ?? values.length)];
    const value = values[start];
    if (value === null) return stroke(`M${left} ${y}H${right}`, INK.line, 1.5, { 'stroke-dasharray': '2 4' });
    const [text, inside] = [String(value), right - left - 6];
    const outline = `M${left} ${y}l3 ${-SWING}h${inside}l3 ${SWING}l-3 ${SWING}h${-inside}z`;
    const fits = Math.floor(inside / 5.6);
    const shown = text.length > fits ? `${text.slice(0, fits - 1)}…` : text;
    return [
      stroke(outline, INK.soft, 1.2, { fill: INK.paper, 'fill-opacity': 0.55 }),
      label((left + right) / 2, y, shown, { size: Math.min(14, (2 * inside) / shown.length) }),
    ];
  });
}

export function wavesFigure({ moment: { run, cycle }, format }: Scene): Figure {
  const count = Math.floor((WIDTHS[format] - LEFT) / CYCLE_WIDTH);
  const waves = wavesOf(run.circuit);
  const first = Math.max(0, Math.min(cycle - (count >> 1), run.lastCycle + 1 - count));
  const cycles = Array.from({ length: Math.min(count, run.lastCycle + 1) }, (_, column) => first + column);
  const samples = cycles.map((each) => waves.map((wave) => readWave(run.signalsAt(each), wave)));
  const height = TOP + (waves.length + 1) * ROW_HEIGHT + 2;
  const rowY = (row: number): number => TOP + (row + 0.5) * ROW_HEIGHT;
  const middleOf = (each: number): number => xOf(each - first + 0.5);
  const column = (each: number, style: Attributes): Content =>
    box({ x: middleOf(each), y: height / 2 }, CYCLE_WIDTH - 1, height - 2, style);
  const name = (row: number, text: string): Content =>
    label(LEFT - 8, rowY(row), text, { anchor: 'end', size: 14 });
  return {
    width: WIDTHS[format],
    height,
    label: `Waveforms of cycles ${first} to ${first + cycles.length - 1}`,
    body: [
      cycles.map((each) => {
        const isNow = each === cycle;
        const style = isNow
          ? { fill: INK.paleBlue, stroke: INK.blue }
          : { fill: each % 2 ? INK.paper : '#f6f8fa', stroke: null };
        return [
          column(each, style),
          label(middleOf(each), 12, each, { size: 13, bold: isNow, fill: isNow ? INK.text : INK.soft }),
        ];
      }),
      name(0, 'clk'),
      levels(
        cycles.flatMap(() => [true, false]),
        rowY(0),
        CYCLE_WIDTH / 2,
      ),
      waves.map((wave, index) => {
        const [values, y] = [samples.map((sample) => sample[index]), rowY(index + 1)];
        return [
          name(index + 1, wave.label),
          wave.shows === 'bit' ? levels(values, y, CYCLE_WIDTH) : bus(values, y),
        ];
      }),
      cycles.map((each) => column(each, { 'data-go': `cycle=${each}`, 'fill-opacity': 0, stroke: null })),
    ],
  };
}
