/** The signals of the shared generator: one array and one arbiter, which answer one question a cycle. */
import { COLOURS } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { Task } from '../../../machine/hardware/generator/shared/cursor.ts';
import { capitalised } from '../words.ts';
import { namesOf } from './enums.ts';
import { cursorAdvances, readChoice, type ArrayState, type GeneratorMap } from './generatorMap.ts';
import { kingSteps } from './mesh.ts';
import { CONTROL_ARRAY, GENERATOR } from './searcher.ts';
import type { Signals, SquareBits } from './signals.ts';

const at = (name: string): string => `${GENERATOR}.${name}`;
const TASKS = namesOf(Task);

type Asked = readonly [seeks: ArrayState['seeks'], question: (target: string) => string];

const AGGRESSOR: Asked = ['aggressor', (target) => `Who can go to ${target}?`];
const IDLE: Asked = ['danger', () => 'Nothing is asked in this cycle.'];

const ASKED: Readonly<Partial<Record<string, Asked>>> = {
  transit: ['danger', (target) => `Did the king cross an attack on ${target}?`],
  legality: ['danger', (target) => `Can the king on ${target} be taken?`],
  check: ['danger', (target) => `Is the king on ${target} in check?`],
  victim: ['victim', () => 'Which squares can the mover reach?'],
  firstAggressor: AGGRESSOR,
  nextAggressor: AGGRESSOR,
};

function sharedArray(signals: Signals, asked: Asked): ArrayState {
  const [seeks, question] = asked;
  const target = signals.number(at('cursor_target'));
  const piecesSend = signals.flag(at('findsVictim'));
  const ours = signals.bits(at('array_ours'));
  const heard = (output: string): SquareBits =>
    signals.bits(at(`array_${output}`)) & (piecesSend ? ~ours : ours);
  const from = piecesSend ? signals.number(at('ourKing')) : target;
  return {
    id: 'shared',
    title: 'Shared array',
    path: at('array'),
    port: 'incoming',
    seeks,
    question: question(SQUARE_NAMES[target]),
    isHeeded: asked !== IDLE && cursorAdvances(signals),
    superPiece: piecesSend ? null : target,
    found: heard('byPiece') | heard('byPawn') | heard('byKing'),
    bypasses: kingSteps(from, heard('byKing')),
    choice: readChoice(signals, at('choice')),
  };
}

/** The slow evaluation's array, if the design has one. It serves the two sides in turn. */
function controlArrays(signals: Signals): ArrayState[] {
  const found = `${CONTROL_ARRAY}.now`;
  if (!signals.has(found)) return [];
  return [
    {
      id: 'control',
      title: 'Control array',
      path: CONTROL_ARRAY,
      port: 'incoming',
      seeks: 'danger',
      question: `What does ${capitalised(COLOURS[signals.number(`${CONTROL_ARRAY}.side`)])} attack?`,
      isHeeded: true,
      superPiece: null,
      found: signals.bits(found),
      choice: null,
    },
  ];
}

export const sharedMap: GeneratorMap = {
  waves: [
    { label: 'task', path: at('cursor_task'), shows: TASKS },
    { label: 'target', path: at('cursor_target'), shows: 'square' },
    { label: 'choice', path: at('choice_square'), shows: 'square', when: at('choice_found') },
  ],

  read(signals) {
    const task = TASKS[signals.number(at('cursor_task'))];
    const array = sharedArray(signals, ASKED[task] ?? IDLE);
    return {
      arrays: [array, ...controlArrays(signals)],
      focus: array,
      open: signals.bits(at('open')),
      stage: { title: 'Task', names: TASKS, current: task },
    };
  },
};
