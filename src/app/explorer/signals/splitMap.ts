/** The signals of the split generator: victim, aggressor and threat arrays, and two arbiters. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { Progress } from '../../../machine/hardware/generator/split/cursor.ts';
import { namesOf } from './enums.ts';
import { cursorAdvances, readChoice, type ArrayState, type GeneratorMap } from './generatorMap.ts';
import { kingSteps } from './mesh.ts';
import { GENERATOR } from './searcher.ts';
import type { Signals } from './signals.ts';

const at = (name: string): string => `${GENERATOR}.${name}`;
const PROGRESS = namesOf(Progress);

function victimArray(signals: Signals, isHeeded: boolean): ArrayState {
  const reached = ['byPiece', 'byPawn', 'byKing'].map((by) => signals.bits(at(`victims_${by}`)));
  return {
    id: 'victims',
    title: 'Victim array',
    path: at('victims'),
    port: 'incoming',
    seeks: 'victim',
    question: 'Which squares can the mover reach?',
    isHeeded,
    superPiece: null,
    found: reached.reduce((all, some) => all | some),
    bypasses: kingSteps(signals.number(at('ourKing')), signals.bits(at('victims_byKing'))),
    choice: readChoice(signals, at('victimChoice')),
  };
}

function aggressorArray(signals: Signals, isHeeded: boolean): ArrayState {
  const target = signals.number(at('target'));
  const name = SQUARE_NAMES[target];
  const king = signals.flag(at('attackers_kingReaches')) ? 1n << BigInt(signals.number(at('ourKing'))) : 0n;
  return {
    id: 'aggressors',
    title: 'Aggressor array',
    path: at('attackers'),
    port: 'incoming',
    seeks: 'aggressor',
    question: signals.flag(at('hasVictim'))
      ? `Who can go to ${name}?`
      : `No victim is latched, so it looks out from ${name}.`,
    isHeeded,
    superPiece: target,
    found: signals.bits(at('attackers_aggressors')) | (signals.flag(at('hasVictim')) ? king : 0n),
    bypasses: kingSteps(target, king),
    choice: readChoice(signals, at('aggressorChoice')),
  };
}

function threatArrays(signals: Signals): ArrayState[] {
  const common = { port: 'incoming', seeks: 'danger', superPiece: null, choice: null } as const;
  return [
    {
      ...common,
      id: 'threats',
      title: 'Threats',
      path: at('threats'),
      question: 'What does the opponent attack?',
      isHeeded: true,
      found: signals.bits(at('threats_threatened')),
    },
    {
      ...common,
      id: 'checks',
      title: "King's view",
      path: at('attackers'),
      question: 'Where could a piece stop a check?',
      isHeeded: signals.flag(at('foundCheck')),
      found: signals.flag(at('entering')) ? signals.bits(at('threats_stopsCheck')) : 0n,
    },
  ];
}

export const splitMap: GeneratorMap = {
  waves: [
    {
      label: 'next victim',
      path: at('victimChoice_square'),
      shows: 'square',
      when: at('victimChoice_found'),
    },
    { label: 'victim', path: at('cursor_victim_square'), shows: 'square', when: at('hasVictim') },
    {
      label: 'aggressor',
      path: at('aggressorChoice_square'),
      shows: 'square',
      when: at('aggressorChoice_found'),
    },
  ],

  read(signals) {
    const advances = cursorAdvances(signals);
    const progress = PROGRESS[signals.number(at('cursor_victim_progress'))];
    const hasVictim = signals.flag(at('hasVictim'));
    const victims = victimArray(signals, advances && progress !== 'none' && !signals.flag(at('victimLasts')));
    const aggressors = aggressorArray(signals, advances && hasVictim);
    return {
      arrays: [victims, aggressors, ...threatArrays(signals)],
      focus: hasVictim ? aggressors : victims,
      open: signals.bits(at('open')),
      stage: { title: 'Latched victim', names: PROGRESS, current: progress },
    };
  },
};
