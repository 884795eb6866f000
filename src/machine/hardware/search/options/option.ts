/** What an option of the search sees of the controller, and what it may add to it. */
import type { Exit, State } from '../../../../compiler/hdl/fsm.ts';
import { shapeOf } from '../../../../compiler/hdl/shape.ts';
import { mux } from '../../../../compiler/hdl/index.ts';
import type { Bool, Like, ModuleBuilder, UInt, Value, ValueOf } from '../../../../compiler/hdl/index.ts';
import { plyStack } from '../../plyStack.ts';
import type { Generated } from '../../../parts/generatorPorts.ts';
import type { Job, Sizes } from '../../../parts/job.ts';
import { type Move, type Step } from '../../../parts/shapes.ts';
import type { Score } from '../../../parts/signals.ts';
import type { Steering } from '../../generator/steering.ts';
import type { Frame, FrameFields } from '../frame.ts';
import type { Senses } from './senses.ts';

/** The controller's own signals. */
export interface Control {
  readonly m: ModuleBuilder;
  readonly sizes: Sizes;
  readonly io: {
    readonly job: Job;
    readonly step: Step;
    readonly generated: ValueOf<typeof Generated>;
    readonly evaluation: { readonly ready: Bool; readonly score: Score };
    readonly senses: Senses;
    readonly steering: Steering;
  };
  readonly node: Frame;
  /** The move last taken back, and its score for this node's mover. */
  readonly tried: Move;
  readonly childScore: Score;
  /** What the node returns, if it leaves in this cycle. */
  readonly value: Score;
  readonly is: Readonly<Record<'searching' | 'atRoot' | 'atHorizon' | 'isLast' | 'rootLeft', Bool>>;
  /** High in the state of that name. */
  readonly during: Readonly<Record<'standingPat' | 'selecting' | 'backingUp', Bool>>;
  /** For an exit to raise. */
  readonly strobes: Readonly<Record<'enters' | 'make' | 'leave' | 'takeBack', Bool>>;
}

/** Those, and what the options share among themselves. */
export interface Context extends Control, Pick<Control['io'], 'job' | 'step' | 'evaluation' | 'senses'> {
  readonly inCheck: Bool;
  readonly offer: Move;
  readonly exhausted: Bool;
  readonly mayPrune: Bool;
  readonly appraising: Bool;
  /** The child's score counts. This may last for several cycles. */
  readonly weighsChild: Bool;
  /** With `make`: the null move is made. */
  readonly pass: Bool;
  /** The offer is being dropped. */
  readonly skip: Bool;
}

type Exits = readonly Exit<string>[];

export interface Option {
  /** Exits of `enter`: those before the node is counted, and those that draw it. */
  readonly screens?: Exits;
  readonly draws?: Exits;
  /** Exits of `appraise`, where a node above the horizon may end before it has tried a move. */
  readonly appraisals?: Exits;
  /** Exits of `backUp`, for a child whose score is not to be weighed. */
  readonly diversions?: readonly (Exit<string> & { readonly if: Bool })[];
  readonly states?: Readonly<Record<string, State<string>>>;
  /** Scores to weigh as a child's would be, each with its condition. */
  readonly scores?: readonly (readonly [Bool, Score])[];
  /** The static score is to be weighed. Unlike a condition of `scores`, this may depend on it. */
  readonly weighsStatic?: Bool;
  /** Moves are left out that are taken to score alpha, which becomes the node's best so far. */
  readonly concedes?: Bool;
  /** The offer is not to be made: in a quiet node, or in any other. */
  readonly refusesCapture?: Bool;
  readonly refusesMove?: Bool;
  /** Only forcing moves are of use. */
  readonly forcingOnly?: Bool;
  /** With `make`: the move is to stay on offer. */
  readonly keeps?: Bool;
  /** The node's moves must start again. */
  readonly rewinds?: Bool;
  child?(frame: FrameFields): FrameFields;
}

/** Gives a register one value for each ply: it is `fresh` in a new node, and otherwise follows `next`. */
export function perNode<V extends Value>(
  { m, step }: Context,
  name: string,
  register: V,
  { fresh, next }: { readonly fresh: Like<V>; readonly next: Like<V> },
): void {
  const stacked = m.wire(`${name}_next`, shapeOf(register).of(next));
  const parent = plyStack(m, `${name}_stack`, stacked, step);
  const set = (value: Like<V> | V): void => (register as V & { set(value: unknown): void }).set(value);
  m.when(step.start.or(step.make), () => set(fresh))
    .elseWhen(step.unmake, () => set(parent))
    .otherwise(() => set(stacked));
}

/** `depth` less some plies, but not below 0. */
export function shallower(depth: UInt, plies: number): UInt {
  return mux(depth.gt(plies), depth.sub(plies), 0);
}
