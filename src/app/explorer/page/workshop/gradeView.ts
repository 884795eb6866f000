/** What a student is told of an answer. */
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import { svgOf } from '../../figures/drawing.ts';
import { failingCaseFigure } from '../../figures/failingCase.ts';
import type { Failure, Grade, Pass } from '../../workshop/grade.ts';
import { markedSource } from '../panels/markedSource.ts';

const heading = (kind: 'right' | 'wrong', text: string): Content =>
  el('h2', { class: kind }, `${kind === 'right' ? '✓' : '✗'} ${text}`);

function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): Content {
  const row = (tag: string, cells: readonly (string | number)[]): Content =>
    el(
      'tr',
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return el(
    'table',
    {},
    row('th', head),
    rows.map((cells) => row('td', cells)),
  );
}

function failureView({ picture, given, differences }: Failure): Content {
  const inputs = given.map((line, cycle) =>
    el('li', {}, given.length > 1 && `Cycle ${cycle}: `, el('code', {}, line)),
  );
  const outputs = table(
    ['Output', 'Expected', 'Yours'],
    differences.map(({ port, expected, actual }) => [port, expected, actual]),
  );
  return [
    heading('wrong', 'Not yet. This is the smallest input that fails.'),
    el(
      'div',
      { class: 'failure' },
      picture && svgOf(failingCaseFigure(picture)),
      el(
        'div',
        {},
        el('ul', {}, inputs),
        outputs,
        picture && el('p', { class: 'hint' }, 'Inputs that are not listed are low.'),
      ),
    ),
  ];
}

function passView({ cases, verilog, size, stock }: Pass, canInstall: boolean): Content {
  const rows = Object.entries({ Yours: size, Stock: stock }).map(([name, { gates, depth, flipFlops }]) => [
    name,
    gates,
    depth,
    flipFlops,
  ]);
  const beats =
    size.gates <= stock.gates &&
    size.depth <= stock.depth &&
    size.gates + size.depth < stock.gates + stock.depth;
  return [
    heading(
      'right',
      `Right on all ${counted(cases, 'case')}.${beats ? ' And you beat the stock module.' : ''}`,
    ),
    el(
      'div',
      { class: 'bar' },
      table(['', 'Gates', 'Depth', 'Flip-flops'], rows),
      canInstall && el('button', { id: 'install', class: 'primary' }, 'Put it in the array'),
    ),
    el('pre', { id: 'verilog' }, markedSource(verilog.replace(/^(`|\/\/ Generated).*\n/gm, '').trim())),
  ];
}

export function gradeView(grade: Grade, canInstall: boolean): Content {
  if ('pass' in grade) return passView(grade.pass, canInstall);
  if ('failure' in grade) return failureView(grade.failure);
  const items = grade.mistakes.map(({ line, message }) =>
    el('li', {}, line !== null && el('strong', {}, `Line ${line}: `), message),
  );
  return [heading('wrong', 'This is no circuit yet.'), el('ul', { class: 'mistakes' }, items)];
}
