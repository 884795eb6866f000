/** The signals of the shared generator: one array and one arbiter, which answer one question a cycle. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { SHARED } from '../../../machine/hardware/generator/shared/probes.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import { capitalised } from '../words.ts';
import { type ArrayState, cursorAdvances, type GeneratorMap, readChoice, readStage } from './generatorMap.ts';
import { kingSteps } from './mesh.ts';
import type { Signals, SquareBits } from './signals.ts';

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
  const target = signals.number(SHARED.cursor.target);
  const piecesSend = signals.flag(SHARED.findsVictim);
  const ours = signals.bits(SHARED.array.ours);
  const heard = (output: 'byPiece' | 'byPawn' | 'byKing'): SquareBits =>
    signals.bits(SHARED.array[output]) & (piecesSend ? ~ours : ours);
  const from = piecesSend ? signals.number(SHARED.ourKing) : target;
  return {
    id: 'shared',
    title: 'Shared array',
    path: SHARED.array.path,
    hasMesh: true,
    seeks,
    question: question(SQUARE_NAMES[target]),
    isHeeded: asked !== IDLE && cursorAdvances(signals),
    superPiece: piecesSend ? null : target,
    found: heard('byPiece') | heard('byPawn') | heard('byKing'),
    bypasses: kingSteps(from, heard('byKing')),
    choice: readChoice(signals, SHARED.choice),
  };
}

/** The slow evaluation's array, if the design has one. It serves the two sides in turn. */
function controlArrays(signals: Signals): ArrayState[] {
  const { path, now: found, side } = SEARCHER.squareControl;
  if (!signals.has(found)) return [];
  return [
    {
      id: 'control',
      title: 'Control array',
      path,
      hasMesh: true,
      seeks: 'danger',
      question: `What does ${capitalised(signals.name(side))} attack?`,
      isHeeded: true,
      superPiece: null,
      found: signals.bits(found),
      choice: null,
    },
  ];
}

export const sharedMap: GeneratorMap = {
  waves: [
    { label: 'task', probe: SHARED.cursor.task, shows: 'name' },
    { label: 'target', probe: SHARED.cursor.target, shows: 'square' },
    { label: 'choice', probe: SHARED.choice.square, shows: 'square', when: SHARED.choice.found },
  ],

  read(signals) {
    const task = signals.name(SHARED.cursor.task);
    const array = sharedArray(signals, ASKED[task] ?? IDLE);
    return {
      arrays: [array, ...controlArrays(signals)],
      focus: array,
      open: signals.bits(SHARED.open),
      stage: readStage(signals, 'Task', SHARED.cursor.task),
    };
  },
};
