/** Gathers what a design's options add to the controller. With none on, that is nothing at all. */
import type { State } from '../../../compiler/hdl/fsm.ts';
import { any, Bool, recordOf, type UInt, type ValueOf } from '../../../compiler/hdl/index.ts';
import {
  type Addition,
  type ControllerSignals,
  type Exits,
  type Fact,
  FACTS,
  type OptionContext,
  type Services,
} from '../../options/circuit.ts';
import { asksFor, optionsOn, type SearchOptions } from '../../options/options.ts';
import type { Generated } from '../../ports/generatorPorts.ts';
import type { Score } from '../../signals/chess.ts';
import type { Frame, FrameFields } from '../../signals/frame.ts';
import type { ReplayedMove, Steering } from '../../signals/steering.ts';
import { OptionFrames, progressOf } from './optionFrames.ts';
import type { ServicePorts } from './services.ts';

interface Ports {
  readonly generated: ValueOf<typeof Generated>;
  readonly services?: ServicePorts;
  readonly steering?: Steering;
  readonly replay?: ReplayedMove;
  readonly isLastCapture?: Bool;
}

interface Replay {
  readonly replaying: Bool;
  readonly state: State<string>;
}

export interface Additions {
  /** Exits of `enter`: before the node is counted, for a draw, and into `appraise`. */
  readonly screens: Exits;
  readonly draws: Exits;
  readonly toAppraise: Exits;
  /** Exits of `standPat` for a node that is settled beforehand, and their conditions. */
  readonly recollections: Exits;
  readonly recalls: readonly Bool[];
  /** Exits of `backUp` for a child whose score does not count, and their conditions. */
  readonly diversions: Exits;
  readonly forgets: readonly Bool[];
  /** Exits that go before making a move: a quiet node's first, and any other. */
  readonly beforeFirstCapture: Exits;
  readonly beforeMove: Exits;
  readonly states: Readonly<Record<string, State<string>>>;
  readonly scores: readonly (readonly [Bool, Score])[];
  readonly holds: readonly Bool[];
  readonly trusts?: Addition['trusts'];
  readonly weighsStatic: readonly Bool[];
  readonly concedes: readonly Bool[];
  readonly forcingOnly: readonly Bool[];
  readonly lists: readonly NonNullable<Addition['lists']>[];
  entryDepth(depth: UInt): UInt;
  ownDepth(depth: UInt): UInt;
  child(frame: FrameFields, parent: Frame): FrameFields;
}

const NOTHING: Additions = {
  ...{ screens: [], draws: [], toAppraise: [], diversions: [], forgets: [] },
  ...{ beforeFirstCapture: [], beforeMove: [], states: {}, scores: [], holds: [] },
  ...{ weighsStatic: [], concedes: [], forcingOnly: [], recollections: [], recalls: [], lists: [] },
  entryDepth: (depth) => depth,
  ownDepth: (depth) => depth,
  child: (frame) => frame,
};

/** A wire for each fact that an option tells. The others are constant, and so cost nothing. */
function factsOf({ m }: ControllerSignals, search: SearchOptions): Record<Fact, Bool> {
  const told = optionsOn(search).flatMap(({ option }) => option.circuit.tells ?? []);
  return recordOf(FACTS, (fact) => (told.includes(fact) ? m.wires({ [fact]: Bool })[fact] : Bool.zero));
}

/** The state that makes a move again, for the options that ask for it. */
function replayOf(control: ControllerSignals, { replay }: Ports, keep: (when: Bool) => void): Replay | null {
  if (replay === undefined) return null;
  const { replaying } = control.m.strobes('replaying');
  replay.set({ valid: replaying, move: control.tried });
  keep(replaying);
  const doc = 'A cheap search has shown that the last move deserves a better one: make it again.';
  return {
    replaying,
    state: { doc, during: replaying, exits: [{ do: control.strobes.make, goto: 'enter' }] },
  };
}

/** Drops an offer. After a quiet node's last one there is nothing to wait for, so the node leaves at once. */
function skipExits({ m, strobes }: ControllerSignals, refused: Bool, skip: Bool, endsNode?: Bool): Exits {
  const { unwanted } = m.name({ unwanted: refused });
  const skipping = { if: unwanted, do: skip, goto: 'select' };
  if (endsNode === undefined) return [skipping];
  return [
    { if: m.wire('lastUnwanted', unwanted.and(endsNode)), do: [skip, strobes.leave], goto: 'backUp' },
    skipping,
  ];
}

/** With `offersEarly`, a node's first move may be on offer while it is appraised. */
export function additionsOf(
  search: SearchOptions,
  control: ControllerSignals,
  ports: Ports,
  offersEarly: boolean,
): Additions {
  const chosen = optionsOn(search);
  if (chosen.length === 0) return NOTHING;
  const { m, is, during, job, evaluation } = control;
  const { inCheck, hasMove, move: offer, exhausted } = ports.generated;
  const { appraising, pass, skip, rewind } = m.strobes('appraising', 'pass', 'skip', 'rewind');
  const { weighsChild } = m.wires({ weighsChild: Bool });
  const owesMove = is.atRoot.and(m.delay('windowIsWide', job.alpha.add(1).ne(job.beta)));
  const facts = factsOf(control, search);
  const { mayPrune } = m.name({ mayPrune: is.searching.unless(inCheck, owesMove, facts.isListedRoot) });
  const frames = new OptionFrames(control);

  const [refusesCapture, refusesMove, shuns, keeps, rewinds]: Bool[][] = [[], [], [], [], []];
  const steering: Services['steering'] = {
    refuseCapture: (when) => refusesCapture.push(when),
    refuseMove: (when) => refusesMove.push(when),
    shunDefendedPawns: (when) => shuns.push(when),
    keep: (when) => keeps.push(when),
    rewind: (when) => rewinds.push(when),
    skips: skip,
    rewinds: rewind,
  };
  const context: OptionContext = {
    ...control,
    inCheck,
    offer,
    exhausted,
    mayPrune,
    mayCut: mayPrune.unless(facts.isPrincipal),
    facts,
    appraising,
    weighsChild,
    passes: pass,
    frameField: (name, register, values) => frames.add(name, register, values),
  };
  const progress = asksFor(search, 'progress') ? progressOf(context) : undefined;
  const replay = replayOf(control, ports, (when) => steering.keep(when));
  // Each circuit is typed to see only what it has asked for, and asking has made those ports.
  const services = { ...ports.services, steering, pass, progress, replaying: replay?.replaying } as Services;
  const options = chosen.flatMap(({ option, settings }) =>
    option.circuit.build({ ...context, ...services }, settings),
  );
  frames.build();
  const all = <Item>(part: (option: Addition) => Item | readonly Item[] | undefined): Item[] =>
    options.flatMap((option) => part(option) ?? []);
  const diversions = all((option) => option.diversions);
  const forgets = diversions.map((exit) => exit.if);
  weighsChild.set(during.backingUp.unless(is.rootLeft, ...forgets));
  ports.steering?.set({ pass, skip, rewind, keep: any(keeps), shunsDefendedPawns: any(shuns) });

  // The first may wait for the static score, so it is the last to be joined.
  const refusals = [...refusesCapture, ...refusesMove].reverse();
  const endsNode = refusesCapture.length > 0 ? ports.isLastCapture?.and(is.atHorizon) : undefined;
  const skipping = refusals.length > 0 ? skipExits(control, hasMove.and(any(refusals)), skip, endsNode) : [];
  const rewinding = rewinds.map((restarts) => ({ if: restarts, do: rewind, goto: 'select' }));

  const appraisals = all((option) => option.appraisals);
  const awaiting = all((option) => option.awaitsStatic);
  const appraises = appraisals.length + awaiting.length > 0;
  const recalled = options.flatMap(({ recalls }) => (recalls ? [recalls] : []));
  const holds = all((option) => option.holds);
  const appraise = (): State<string> => {
    const { appraised } = m.name({ appraised: evaluation.ready.or(mayPrune.or(...awaiting).not()) });
    const startsAtOnce =
      offersEarly && m.wire('startsAtOnce', appraised.and(hasMove).unless(...holds, ...refusesMove));
    return {
      doc: 'Above the horizon: can the node be spared its moves, or some of them?',
      during: appraising,
      exits: [
        ...appraisals,
        ...(startsAtOnce ? [{ if: startsAtOnce, do: control.strobes.make, goto: 'enter' }] : []),
        { if: appraised, goto: 'select' },
      ],
    };
  };
  return {
    screens: all((option) => option.screens),
    draws: all((option) => option.draws),
    toAppraise: appraises
      ? [
          {
            if: m.wire('aboveHorizon', is.searching.unless(is.atHorizon)),
            do: control.strobes.enters,
            goto: 'appraise',
          },
        ]
      : [],
    recollections: recalled.map(([applies]) => ({ if: applies, do: control.strobes.leave, goto: 'backUp' })),
    recalls: recalled.map(([applies]) => applies),
    diversions,
    forgets,
    beforeFirstCapture: refusesCapture.length > 0 ? skipping : [],
    beforeMove: [...rewinding, ...skipping],
    states: Object.fromEntries([
      ...(appraises ? [['appraise', appraise()] as const] : []),
      ...(replay ? [['replay', replay.state] as const] : []),
      ...options.flatMap(({ states = {} }) => Object.entries(states)),
    ]),
    scores: [...options.flatMap(({ scores = [] }) => scores), ...recalled],
    holds,
    trusts: all((option) => option.trusts).at(0),
    weighsStatic: all((option) => option.weighsStatic),
    concedes: all((option) => option.concedes),
    forcingOnly: all((option) => option.forcingOnly),
    lists: all((option) => option.lists),
    entryDepth: (depth) =>
      options.reduce((changed, option) => option.entryDepth?.(changed) ?? changed, depth),
    ownDepth: (depth) => options.reduce((changed, option) => option.ownDepth?.(changed) ?? changed, depth),
    child: (frame, parent) =>
      options.reduce((changed, option) => option.child?.(changed, parent) ?? changed, frame),
  };
}
