/** One square module: the values on its ports in this cycle, and its source in both languages. */
import { SQUARE_NAMES } from '../../../../machine/chess/squares.ts';
import { squareIn } from '../../../../machine/hardware/generator/probes.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import type { Listing, SquareSignal } from '../../circuit/circuit.ts';
import { pieceName } from '../../figures/pieces.ts';
import type { PageState } from '../explorer.ts';
import { PANES } from '../place.ts';
import { markedSource } from './markedSource.ts';
import { toggle } from './widgets.ts';

type Reading = SquareSignal & { readonly value: bigint };

const PANE_TITLES = { ports: 'Ports', typescript: 'TypeScript', verilog: 'Verilog' } as const;
const ROLE_TITLES = { input: 'Inputs', inner: 'Inside', output: 'Outputs' } as const;

function chip({ value, width }: Reading, name: string, path: string): Content {
  const bits = value.toString(2).padStart(width, '0');
  return el('li', { class: value > 0n && 'high', 'data-signal': path }, `${name} `, el('b', {}, bits));
}

/** The fields of one struct go together, under its name. */
function column(title: string, readings: readonly Reading[]): Content {
  const groups = new Map<string, Content[]>();
  for (const reading of readings) {
    const [, struct = '', field] = /^(?:([^_]+(?:_ray)?)_)?(.*)$/.exec(reading.name) ?? [];
    groups.set(struct, [...(groups.get(struct) ?? []), chip(reading, field, reading.name)]);
  }
  const lists = [...groups].map(([struct, chips]) => [
    struct && el('h3', {}, struct),
    el('ul', { class: 'signals' }, chips),
  ]);
  return el('section', { class: 'card' }, el('h2', {}, title), lists);
}

function ports(readings: readonly Reading[]): Content {
  const columns = Object.entries(ROLE_TITLES).map(([role, title]) =>
    column(
      title,
      readings.filter((each) => each.role === role),
    ),
  );
  return el('div', { class: 'cards ports' }, columns);
}

function source({ file, text }: Listing, readings: readonly Reading[]): Content {
  return [
    el('p', { class: 'hint' }, file, '. What is ', el('mark', {}, 'marked'), ' is true in this cycle.'),
    el(
      'pre',
      { id: 'source' },
      markedSource(text, new Map(readings.map(({ name, value }) => [name, Number(value)]))),
    ),
  ];
}

export function squareView({ scene, place, circuit, run }: PageState): Content {
  const { array, moment } = scene;
  const square = scene.square ?? array.choice?.winner ?? 0;
  const module = circuit.squares[array.path];
  const signals = run.signalsAt(moment.cycle);
  const readings = module.signals.flatMap((signal) => {
    const path = `${squareIn(array.path, square).path}.${signal.name}`;
    return circuit.program.signals.has(path) ? { ...signal, value: signals.bits({ path }) } : [];
  });
  const title = [
    el('strong', {}, SQUARE_NAMES[square]),
    ` ${pieceName(moment.position.board[square])}, ${array.title.toLowerCase()}`,
  ];
  const panes = PANES.map((pane) => toggle(`pane=${pane}`, pane === place.pane, PANE_TITLES[pane]));
  return [
    el(
      'div',
      { class: 'bar' },
      el('h2', { id: 'square-title' }, title),
      el('div', { class: 'toggles' }, panes),
    ),
    place.pane === 'ports'
      ? [
          el(
            'p',
            { class: 'hint' },
            module.doc,
            scene.square === null && ' Click any square to look into it.',
          ),
          ports(readings),
        ]
      : source(module[place.pane], readings),
  ];
}
