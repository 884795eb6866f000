/** The controller's state machine, laid out from its description in the DSL, whatever its states. */
import type { Circuit } from '../circuit/circuit.ts';
import type { Moment } from '../run/moment.ts';
import {
  arrowHead,
  box,
  CURRENT,
  HEIGHT,
  INK,
  label,
  stroke,
  towards,
  WIDTH,
  WINNING,
  xy,
  type Figure,
  type Point,
} from './drawing.ts';
import { el, type Content } from './markup.ts';
import type { Scene } from './scene.ts';

const CENTRE = { x: 226, y: 205 };
const RADIUS = { x: 158, y: 142 };
const STATE = { width: 96, height: 40 };
const LIST_LEFT = 470;
const CHARACTERS_A_LINE = 38;

function layOut({ states }: Circuit['machine']): Map<string, Point> {
  const places = states.map(({ name }, index): [string, Point] => {
    const angle = (2 * Math.PI * (index - 1)) / states.length;
    return [name, { x: CENTRE.x + RADIUS.x * Math.sin(angle), y: CENTRE.y - RADIUS.y * Math.cos(angle) }];
  });
  return new Map(places);
}

/** Where a line from a state's centre towards `aim` leaves its box. */
function rim(state: Point, aim: Point): Point {
  const [dx, dy] = [Math.abs(aim.x - state.x), Math.abs(aim.y - state.y)];
  const share = Math.min((STATE.width / 2 + 3) / dx, (STATE.height / 2 + 3) / dy);
  return towards(state, aim, share * Math.hypot(dx, dy));
}

function edge(from: Point, to: Point, colour: string, width: number): Content {
  const head = 7 + 2 * width;
  if (from === to) {
    const way = from.y > CENTRE.y ? 1 : -1;
    const y = from.y + way * (STATE.height / 2 + 2);
    const [tip, bend] = [
      { x: from.x + 14, y },
      { x: from.x + 30, y: y + way * 44 },
    ];
    const loop = `M${from.x - 14} ${y}C${from.x - 30} ${bend.y} ${xy(bend)} ${xy(towards(tip, bend, 6))}`;
    return [stroke(loop, colour, width), arrowHead(tip, bend, head, colour)];
  }
  // Bending to one side keeps a transition apart from its reverse.
  const bend = towards(from, to, Math.hypot(to.x - from.x, to.y - from.y) / 2, 20);
  const tip = rim(to, bend);
  const curve = `M${xy(rim(from, bend))}Q${xy(bend)} ${xy(towards(tip, bend, 6))}`;
  return [stroke(curve, colour, width), arrowHead(tip, bend, head, colour)];
}

function diagram({ run, state, transition }: Moment): Content {
  const { machine } = run.circuit;
  const places = layOut(machine);
  const at = (name: string): Point => places.get(name) ?? CENTRE;
  const pairs = [...new Map(machine.transitions.map((each) => [`${each.from} ${each.to}`, each])).values()];
  return [
    pairs.filter(({ from }) => from !== state).map(({ from, to }) => edge(at(from), at(to), INK.line, 1.2)),
    pairs.filter(({ from }) => from === state).map(({ from, to }) => edge(at(from), at(to), INK.text, 1.6)),
    transition && edge(at(transition.from), at(transition.to), INK.orange, 5),
    [...places].map(([name, place]) => {
      const isNow = name === state;
      return [
        box(place, STATE.width, STATE.height, {
          rx: 14,
          ...(isNow ? { fill: INK.blue, stroke: INK.blue } : { stroke: INK.text }),
        }),
        label(place.x, place.y, name, {
          size: Math.min(18, 160 / name.length),
          bold: isNow,
          fill: isNow ? INK.paper : INK.text,
        }),
      ];
    }),
  ];
}

function wrapped(text: string): string[] {
  return (
    text.replace(/\s+/g, ' ').match(new RegExp(`\\S.{0,${CHARACTERS_A_LINE - 1}}(?= |$)|\\S+`, 'g')) ?? []
  );
}

function exits({ run, state, transition }: Moment): Content {
  const { states, transitions } = run.circuit.machine;
  const doc = wrapped(states.find(({ name }) => name === state)?.doc ?? '');
  const own = transitions.filter(({ from }) => from === state);
  const top = 72 + 18 * doc.length;
  const step = Math.min(28, (HEIGHT - top - 8) / own.length);
  const taken = own.findIndex(({ signal }) => signal === transition?.signal);
  const width = WIDTH - LIST_LEFT - 2;
  return [
    box({ x: LIST_LEFT + width / 2, y: 18 }, width, 30, CURRENT),
    label(LIST_LEFT + 10, 18, ['In state ', el('tspan', { 'font-weight': 700 }, state)], {
      anchor: 'start',
      size: 17,
    }),
    doc.map((line, index) => label(LIST_LEFT, 48 + 18 * index, line, { anchor: 'start', size: 14 })),
    label(
      LIST_LEFT,
      top - 14,
      taken < 0 ? 'No exit holds, so it stays.' : 'The first exit that holds is taken.',
      {
        anchor: 'start',
        size: 14,
        fill: INK.soft,
      },
    ),
    own.map(({ guard, to }, index) => {
      const y = top + (index + 0.5) * step;
      const style = { bold: index === taken, fill: taken >= 0 && index > taken ? INK.soft : INK.text };
      const mark = index === taken ? '✓' : taken < 0 || index < taken ? '✗' : '·';
      return [
        index === taken &&
          box({ x: LIST_LEFT + width / 2, y }, width, step - 2, { ...WINNING, 'stroke-width': 2 }),
        label(LIST_LEFT + 14, y, mark, style),
        label(LIST_LEFT + 28, y, guard ?? 'otherwise', { ...style, anchor: 'start' }),
        label(WIDTH - 10, y, `→ ${to}`, { ...style, anchor: 'end' }),
      ];
    }),
  ];
}

export function stateMachineFigure({ moment }: Scene): Figure {
  const next = moment.transition?.to ?? moment.state;
  return {
    width: WIDTH,
    height: HEIGHT,
    label: `The state machine is in ${moment.state}, and will be in ${next} next`,
    body: [diagram(moment), exits(moment)],
  };
}
