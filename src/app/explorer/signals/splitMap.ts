/** The signals of the split generator: victim, aggressor and threat arrays, and two arbiters. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { SPLIT } from '../../../machine/hardware/generator/split/probes.ts';
import { type ArrayState, cursorAdvances, type GeneratorMap, readChoice, readStage } from './generatorMap.ts';
import { kingSteps } from './mesh.ts';
import type { Signals } from './signals.ts';

function victimArray(signals: Signals, isHeeded: boolean): ArrayState {
  const { byPiece, byPawn, byKing } = SPLIT.victims;
  return {
    id: 'victims',
    title: 'Victim array',
    path: SPLIT.victims.path,
    hasMesh: true,
    seeks: 'victim',
    question: 'Which squares can the mover reach?',
    isHeeded,
    superPiece: null,
    found: signals.bits(byPiece) | signals.bits(byPawn) | signals.bits(byKing),
    bypasses: kingSteps(signals.number(SPLIT.ourKing), signals.bits(byKing)),
    choice: readChoice(signals, SPLIT.victimChoice),
  };
}

function aggressorArray(signals: Signals, isHeeded: boolean): ArrayState {
  const target = signals.number(SPLIT.target);
  const name = SQUARE_NAMES[target];
  const king = signals.flag(SPLIT.attackers.kingReaches) ? 1n << BigInt(signals.number(SPLIT.ourKing)) : 0n;
  return {
    id: 'aggressors',
    title: 'Aggressor array',
    path: SPLIT.attackers.path,
    hasMesh: true,
    seeks: 'aggressor',
    question: signals.flag(SPLIT.hasVictim)
      ? `Who can go to ${name}?`
      : `No victim is latched, so it looks out from ${name}.`,
    isHeeded,
    superPiece: target,
    found: signals.bits(SPLIT.attackers.aggressors) | king,
    bypasses: kingSteps(target, king),
    choice: readChoice(signals, SPLIT.aggressorChoice),
  };
}

function threatArrays(signals: Signals): ArrayState[] {
  const common = { hasMesh: true, seeks: 'danger', superPiece: null, choice: null } as const;
  return [
    {
      ...common,
      id: 'threats',
      title: 'Threats',
      path: SPLIT.threats.path,
      question: 'What does the opponent attack?',
      isHeeded: true,
      found: signals.bits(SPLIT.threats.threatened),
    },
    {
      ...common,
      id: 'checks',
      title: "King's view",
      path: SPLIT.attackers.path,
      question: 'Where could a piece stop a check?',
      isHeeded: signals.flag(SPLIT.foundCheck),
      found: signals.flag(SPLIT.entering) ? signals.bits(SPLIT.threats.stopsCheck) : 0n,
    },
  ];
}

export const splitMap: GeneratorMap = {
  waves: [
    {
      label: 'next victim',
      probe: SPLIT.victimChoice.square,
      shows: 'square',
      when: SPLIT.victimChoice.found,
    },
    { label: 'victim', probe: SPLIT.cursor.victim.square, shows: 'square', when: SPLIT.hasVictim },
    {
      label: 'aggressor',
      probe: SPLIT.aggressorChoice.square,
      shows: 'square',
      when: SPLIT.aggressorChoice.found,
    },
  ],

  read(signals) {
    const advances = cursorAdvances(signals);
    const progress = signals.name(SPLIT.cursor.victim.progress);
    const hasVictim = signals.flag(SPLIT.hasVictim);
    const victims = victimArray(signals, advances && progress !== 'none' && !signals.flag(SPLIT.victimLasts));
    const aggressors = aggressorArray(signals, advances && hasVictim);
    return {
      arrays: [victims, aggressors, ...threatArrays(signals)],
      focus: hasVictim ? aggressors : victims,
      open: signals.bits(SPLIT.open),
      stage: readStage(signals, 'Latched victim', SPLIT.cursor.victim.progress),
    };
  },
};
