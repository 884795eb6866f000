/** Gathers what a design's options add to the controller. With none on, that is nothing at all. */
import type { Exit, State } from '../../../../compiler/hdl/fsm.ts';
import { any, Bool } from '../../../../compiler/hdl/index.ts';
import { optionsOn, type SearchOptions } from '../../../parts/searchOptions.ts';
import type { Score } from '../../../parts/signals.ts';
import { isSteered } from '../../generator/steering.ts';
import type { FrameFields } from '../frame.ts';
import { checkExtension } from './checkExtension.ts';
import { delta } from './delta.ts';
import { futility } from './futility.ts';
import { nullMove } from './nullMove.ts';
import type { Context, Control, Option } from './option.ts';
import { reductions } from './reductions.ts';
import { repetition } from './repetition.ts';
import { safeCaptures } from './safeCaptures.ts';
import { table } from './table.ts';

type Exits = readonly Exit<string>[];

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

/** In the order in which docs/search.md consults them. */
function chosen(context: Context, on: SearchOptions): Option[] {
  return [
    on.repetition ? repetition(context) : [],
    on.table ? table(context, on.table) : [],
    on.futility ? futility(context, on.futility) : [],
    on.nullMove ? nullMove(context, on.nullMove) : [],
    on.delta ? delta(context, on.delta) : [],
    on.safeCaptures ? safeCaptures(context) : [],
    on.reductions ? reductions(context, on.reductions) : [],
    on.checkExtension ? checkExtension(context) : [],
  ].flat();
}

export function addOptions(on: SearchOptions, control: Control): Additions {
  if (optionsOn(on).length === 0) return NOTHING;
  const { m, is, during } = control;
  const { job, step, evaluation, senses, steering, generated } = control.io;
  const { inCheck, hasMove, move: offer, exhausted } = generated;
  const { appraising, pass, skip, rewind } = m.strobes('appraising', 'pass', 'skip', 'rewind');
  const { weighsChild } = m.wires({ weighsChild: Bool });
  const owesMove = is.atRoot.and(m.delay('windowIsWide', job.alpha.add(1).ne(job.beta)));
  const { mayPrune } = m.name({ mayPrune: is.searching.unless(inCheck, owesMove) });

  const seen = { job, step, evaluation, senses, inCheck, offer, exhausted };
  const options = chosen({ ...control, ...seen, mayPrune, appraising, weighsChild, pass, skip }, on);
  const all = <Item>(part: (option: Option) => Item | readonly Item[] | undefined): Item[] =>
    options.flatMap((option) => part(option) ?? []);
  const diversions = all((option) => option.diversions);
  const forgets = diversions.map((exit) => exit.if);
  weighsChild.set(during.backingUp.unless(is.rootLeft, ...forgets));
  if (isSteered(on)) steering.set({ pass, skip, rewind, keep: any(all(({ keeps }) => keeps)) });

  const refusesCapture = all((option) => option.refusesCapture);
  // The first may wait for the static score, so it is the last to be joined.
  const refuses = [...refusesCapture, ...all((option) => option.refusesMove)].reverse();
  const skipping: Exits =
    refuses.length === 0
      ? []
      : [{ if: m.wire('unwanted', hasMove.and(any(refuses))), do: skip, goto: 'select' }];
  const rewinding = all(({ rewinds }) => rewinds).map((restarts) => ({
    if: restarts,
    do: rewind,
    goto: 'select',
  }));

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
