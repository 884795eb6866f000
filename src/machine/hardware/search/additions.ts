/** Gathers what a design's options add to the controller. With none on, that is nothing at all. */
import type { State } from '../../../compiler/hdl/fsm.ts';
import { any, Bool, type Like, type Value, type ValueOf } from '../../../compiler/hdl/index.ts';
import { assign, shapeOf } from '../../../compiler/hdl/shape.ts';
import type { Addition, ControllerSignals, Exits, OptionContext, Services } from '../../options/circuit.ts';
import { optionsOn, type SearchOptions } from '../../options/options.ts';
import type { Generated } from '../../ports/generatorPorts.ts';
import type { Score } from '../../signals/chess.ts';
import type { FrameFields } from '../../signals/frame.ts';
import { plyStack } from '../../signals/moves.ts';
import type { Steering } from '../../signals/steering.ts';
import type { ServicePorts } from './services.ts';

interface Ports {
  readonly generated: ValueOf<typeof Generated>;
  readonly services?: ServicePorts;
  readonly steering?: Steering;
}

export interface Additions {
  /** Exits of `enter`: before the node is counted, for a draw, and into `appraise`. */
  readonly screens: Exits;
  readonly draws: Exits;
  readonly toAppraise: Exits;
  /** Exits of `backUp` for a child whose score does not count, and their conditions. */
  readonly diversions: Exits;
  readonly forgets: readonly Bool[];
  /** Exits that go before making a move: a quiet node's first, and any other. */
  readonly beforeFirstCapture: Exits;
  readonly beforeMove: Exits;
  readonly states: Readonly<Record<string, State<string>>>;
  readonly scores: readonly (readonly [Bool, Score])[];
  readonly weighsStatic: readonly Bool[];
  readonly concedes: readonly Bool[];
  readonly forcingOnly: readonly Bool[];
  child(frame: FrameFields): FrameFields;
}

const NOTHING: Additions = {
  ...{ screens: [], draws: [], toAppraise: [], diversions: [], forgets: [] },
  ...{ beforeFirstCapture: [], beforeMove: [], states: {}, scores: [] },
  ...{ weighsStatic: [], concedes: [], forcingOnly: [] },
  child: (frame) => frame,
};

function frameFieldsOf({ m, step }: ControllerSignals): OptionContext['frameField'] {
  return <V extends Value>(name: string, register: V, { fresh, next }: Record<'fresh' | 'next', Like<V>>) => {
    const stacked = m.wire(`${name}_next`, shapeOf(register).of(next));
    const parent = plyStack(m, `${name}_stack`, stacked, step);
    m.when(step.start.or(step.make), () => assign(register, fresh))
      .elseWhen(step.unmake, () => assign(register, parent))
      .otherwise(() => assign(register, stacked));
  };
}

export function additionsOf(search: SearchOptions, control: ControllerSignals, ports: Ports): Additions {
  const chosen = optionsOn(search);
  if (chosen.length === 0) return NOTHING;
  const { m, is, during, job, evaluation } = control;
  const { inCheck, hasMove, move: offer, exhausted } = ports.generated;
  const { appraising, pass, skip, rewind } = m.strobes('appraising', 'pass', 'skip', 'rewind');
  const { weighsChild } = m.wires({ weighsChild: Bool });
  const owesMove = is.atRoot.and(m.delay('windowIsWide', job.alpha.add(1).ne(job.beta)));
  const { mayPrune } = m.name({ mayPrune: is.searching.unless(inCheck, owesMove) });

  const [refusesCapture, refusesMove, keeps, rewinds]: Bool[][] = [[], [], [], []];
  const steering: Services['steering'] = {
    refuseCapture: (when) => refusesCapture.push(when),
    refuseMove: (when) => refusesMove.push(when),
    keep: (when) => keeps.push(when),
    rewind: (when) => rewinds.push(when),
    skips: skip,
  };
  const context: OptionContext = {
    ...control,
    inCheck,
    offer,
    exhausted,
    mayPrune,
    appraising,
    weighsChild,
    passes: pass,
    frameField: frameFieldsOf(control),
  };
  // Each circuit is typed to see only what it has asked for, and asking has made those ports.
  const services = { ...ports.services, steering, pass } as Services;
  const options = chosen.flatMap(({ option, settings }) =>
    option.circuit.build({ ...context, ...services }, settings),
  );
  const all = <Item>(part: (option: Addition) => Item | readonly Item[] | undefined): Item[] =>
    options.flatMap((option) => part(option) ?? []);
  const diversions = all((option) => option.diversions);
  const forgets = diversions.map((exit) => exit.if);
  weighsChild.set(during.backingUp.unless(is.rootLeft, ...forgets));
  ports.steering?.set({ pass, skip, rewind, keep: any(keeps) });

  // The first may wait for the static score, so it is the last to be joined.
  const refuses = [...refusesCapture, ...refusesMove].reverse();
  const skipping: Exits =
    refuses.length === 0
      ? []
      : [{ if: m.wire('unwanted', hasMove.and(any(refuses))), do: skip, goto: 'select' }];
  const rewinding = rewinds.map((restarts) => ({ if: restarts, do: rewind, goto: 'select' }));

  const appraisals = all((option) => option.appraisals);
  const appraises = appraisals.length > 0;
  const appraise = (): State<string> => ({
    doc: 'Above the horizon: can the node be spared its moves, or some of them?',
    during: appraising,
    exits: [...appraisals, { if: m.wire('appraised', evaluation.ready.or(mayPrune.not())), goto: 'select' }],
  });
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
    diversions,
    forgets,
    beforeFirstCapture: refusesCapture.length > 0 ? skipping : [],
    beforeMove: [...rewinding, ...skipping],
    states: Object.fromEntries([
      ...(appraises ? [['appraise', appraise()] as const] : []),
      ...options.flatMap(({ states = {} }) => Object.entries(states)),
    ]),
    scores: options.flatMap(({ scores = [] }) => scores),
    weighsStatic: all((option) => option.weighsStatic),
    concedes: all((option) => option.concedes),
    forcingOnly: all((option) => option.forcingOnly),
    child: (frame) => options.reduce((changed, option) => option.child?.(changed) ?? changed, frame),
  };
}
