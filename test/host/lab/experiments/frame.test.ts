import { expect, test } from 'vitest';
import { z } from 'zod';
import { linearAxis, logAxis } from '../../../../src/host/lab/experiments/axis.ts';
import { formatCsv } from '../../../../src/host/lab/experiments/csv.ts';
import { drawPlot, type Plot } from '../../../../src/host/lab/experiments/plot.ts';
import { Journal, stateKind } from '../../../../src/host/lab/journal.ts';
import { Outputs } from '../../../../src/platform/outputs.ts';
import { scratchFile } from '../../../app/cli/support.ts';

test('CSV keeps text as text', () => {
  const columns = ['name', 'value'].map((key) => ({ key, title: key }));
  const rows = [
    { name: 'a,"b"', value: -1 / 3 },
    { name: '=1+1', value: null },
  ];
  expect(formatCsv(columns, rows)).toBe(`name,value\n"a,""b""",-0.3333\n'=1+1,\n`);
});

test.each([
  [linearAxis, [-30, 410], [-100, 0, 100, 200, 300, 400, 500]],
  [linearAxis, [0.3], [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]],
  [linearAxis, [-5], [-5, -4, -3, -2, -1, 0]],
  [linearAxis, [], [0, 0.2, 0.4, 0.6, 0.8, 1]],
  [logAxis, [100, 0, 20_000], [10, 100, 1000, 10_000, 100_000]],
  [logAxis, [], [1, 10]],
])('the axis %#', (axisOf, values, ticks) => {
  const axis = axisOf(values);
  expect(axis.ticks).toEqual(ticks);
  ticks.forEach((tick, index) => expect(axis.share(tick)).toBeCloseTo(index / (ticks.length - 1)));
});

const PLOT: Plot = {
  title: '<b> & co',
  subtitle: '',
  style: 'bars',
  categories: ['a', 'b', 'c'],
  categoryTitle: 'x',
  valueTitle: 'y',
  scale: 'log',
  series: [{ name: 'one', points: [{ value: 100 }, null, { value: 1000 }] }],
};

test('bars on a log axis grow by equal steps, and text is escaped', () => {
  const svg = drawPlot(PLOT);
  expect([...svg.matchAll(/<rect x=.* height="(.*?)"/g)].map(([, height]) => height)).toEqual(['152', '304']);
  expect(svg).toContain('<title>&#60;b&#62; &#38; co</title>');
});

test('an error bar spans its interval', () => {
  const series = [{ name: 'one', points: [null, { value: 3, error: 3 }] }];
  const svg = drawPlot({ ...PLOT, style: 'lines', scale: 'linear', series });
  expect(svg).toContain('<circle cx="420" cy="248"');
  expect(svg).toContain('M420.0,96.0L420.0,400.0');
});

test('a remembered result is not measured again', async () => {
  const file = new Outputs().claim(scratchFile('x.state', ''), stateKind('test'));
  const setup = { file, work: 'test', settings: {}, schema: z.number(), warn: expect.fail };
  expect(await new Journal(setup).begin().remember('a', () => Promise.resolve(1))).toBe(1);
  expect(await new Journal(setup).begin().remember('a', () => Promise.resolve(2))).toBe(1);
});
