/** The controller's state machine, laid out from its description in the DSL, whatever its states. */
import type { Content } from '../../../platform/wording/markup.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { describeMicrostep } from '../signals/sequencer.ts';
import {
  arrowHead,
  bold,
  box,
  CURRENT,
  INK,
  label,
  stroke,
  towards,
  WIDTHS,
  WINNING,
  xy,
  type Figure,
  type Point,
} from './drawing.ts';
import type { Scene } from './scene.ts';

/** The states stand on an ellipse, and `list` is the corner of the list of exits. */
const LAYOUTS = {
  wide: { radius: { x: 168, y: 158 }, middleX: 226, list: { x: 470, y: 0 } },
  narrow: { radius: { x: 138, y: 158 }, middleX: 190, list: { x: 2, y: 440 } },
} as const;
const MIDDLE_Y = 220;
const EXIT_HEIGHT = 28;
const STATE = { width: 96, height: 40 };

const CHARACTERS_A_LINE = 38;

function layOut({ states }: Circuit['machine'], format: Scene['format']): Map<string, Point> {
  const { middleX, radius } = LAYOUTS[format];
  const angles = states.map((_, index) => (2 * Math.PI * (index - 1)) / states.length);
  const widest = Math.max(0.5, ...angles.map((angle) => Math.abs(Math.sin(angle))));
  const places = states.map(({ name }, index): [string, Point] => {
    const angle = angles[index];
    return [
      name,
      { x: middleX + (radius.x * Math.sin(angle)) / widest, y: MIDDLE_Y - radius.y * Math.cos(angle) },
    ];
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
    const way = from.y > MIDDLE_Y ? 1 : -1;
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

function diagram({ moment: { run, state, transition }, format }: Scene): Content {
  const { machine } = run.circuit;
  const places = layOut(machine, format);
  const at = (name: string): Point => places.get(name) ?? { x: 0, y: 0 };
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

/** Gives the list, and where it ends. */
function exits({ moment: { run, state, transition }, format }: Scene): [Content, number] {
  const { list } = LAYOUTS[format];
  const { states, transitions } = run.circuit.machine;
  const doc = wrapped(states.find(({ name }) => name === state)?.doc ?? '');
  const own = transitions.filter(({ from }) => from === state);
  const top = list.y + 72 + 18 * doc.length;

  const taken = own.findIndex(({ signal }) => signal === transition?.signal);
  const width = WIDTHS[format] - list.x - 2;
  const drawn = [
    box({ x: list.x + width / 2, y: list.y + 18 }, width, 30, CURRENT),
    label(list.x + 10, list.y + 18, ['In state ', bold(state)], {
      anchor: 'start',
      size: 17,
    }),
    doc.map((line, index) => label(list.x, list.y + 48 + 18 * index, line, { anchor: 'start', size: 14 })),
    label(
      list.x,
      top - 14,
      taken < 0 ? 'No exit holds, so it stays.' : 'The first exit that holds is taken.',
      {
        anchor: 'start',
        size: 14,
        fill: INK.soft,
      },
    ),
    own.map(({ guard, to }, index) => {
      const y = top + (index + 0.5) * EXIT_HEIGHT;
      const style = { bold: index === taken, fill: taken >= 0 && index > taken ? INK.soft : INK.text };
      const mark = index === taken ? '✓' : taken < 0 || index < taken ? '✗' : '·';
      return [
        index === taken &&
          box({ x: list.x + width / 2, y }, width, EXIT_HEIGHT - 2, { ...WINNING, 'stroke-width': 2 }),
        label(list.x + 14, y, mark, style),
        label(list.x + 28, y, guard ?? 'otherwise', { ...style, anchor: 'start' }),
        label(WIDTHS[format] - 10, y, `→ ${to}`, { ...style, anchor: 'end' }),
      ];
    }),
  ];
  return [drawn, top + own.length * EXIT_HEIGHT + 2];
}

export function stateMachineFigure(scene: Scene): Figure {
  const { moment, format } = scene;
  const [list, bottom] = exits(scene);
  const next = moment.transition?.to ?? moment.state;
  const microstep = wrapped(describeMicrostep(moment.run.signalsAt(moment.cycle), moment.run.circuit) ?? '');
  const word = microstep.map((line, index) =>
    label(LAYOUTS[format].list.x, bottom + 16 + 18 * index, line, {
      anchor: 'start',
      size: 14,
      fill: INK.blue,
    }),
  );
  return {
    width: WIDTHS[format],
    height: Math.max(2 * MIDDLE_Y, bottom + (word.length > 0 ? 10 + 18 * word.length : 0)),
    label: `The state machine is in ${moment.state}, and will be in ${next} next`,
    body: [diagram(scene), list, word],
  };
}
