/** What an option's circuit sees of the controller, what it may ask for, and what it may add. */
import type { Exit, State } from '../../compiler/hdl/fsm.ts';
import { Bits, Bool, mux, Struct, UInt } from '../../compiler/hdl/index.ts';
import type { Like, ModuleBuilder, Value } from '../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../compiler/hdl/struct.ts';
import { KEY_BITS, LONG_KEY_BITS } from '../chess/pieceKeys.ts';
import { Square, type Score } from '../signals/chess.ts';
import type { Frame, FrameFields } from '../signals/frame.ts';
import type { Job } from '../signals/job.ts';
import { EnPassant, type Move, type Step } from '../signals/moves.ts';

/** The services that come into the controller from outside. A design has the port only if an option asks. */
export const SERVICE_PORTS = {
  /** Other than pawns and the king. */
  moverHasPieces: Bool,
  /** The opponent attacks the target of the move on offer. */
  targetIsDefended: Bool,
  /** Counts through the 64 squares of a new position, which is the time to erase a memory. */
  loading: Struct({ valid: Bool, square: Square }),
  key: Bits(KEY_BITS),
  longKey: Bits(LONG_KEY_BITS),
  enPassant: EnPassant,
  /** The keys of the game before the root, the latest first, as the request arrives. */
  history: Struct({ length: UInt(8), earlier: Struct({ valid: Bool, key: Bits(KEY_BITS) }) }),
};

/** Makes the generator depart from one move after another. Each method takes the condition for that. */
export interface SteeringService {
  /** The offer is not to be made: in a quiet node, or in any other. */
  refuseCapture(when: Bool): void;
  refuseMove(when: Bool): void;
  /** With `make`: the move is to stay on offer. */
  keep(when: Bool): void;
  /** The node's moves must start again. */
  rewind(when: Bool): void;
  /** The offer is being dropped. */
  readonly skips: Bool;
}

export interface Services extends ValuesOf<typeof SERVICE_PORTS> {
  readonly steering: SteeringService;
  /** For an exit to raise with `make`: the null move is made in place of the offer. */
  readonly pass: Bool;
}
export type Service = keyof Services;

/** The controller's own signals. */
export interface ControllerSignals {
  readonly m: ModuleBuilder;
  readonly stackPlies: number;
  readonly job: Job;
  readonly step: Step;
  readonly evaluation: { readonly ready: Bool; readonly score: Score };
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

/** Those, and what every option has without asking. */
export interface OptionContext extends ControllerSignals {
  readonly inCheck: Bool;
  readonly offer: Move;
  readonly exhausted: Bool;
  readonly mayPrune: Bool;
  readonly appraising: Bool;
  /** The child's score counts. This may last for several cycles. */
  readonly weighsChild: Bool;
  /** Some option makes the null move in this cycle. */
  readonly passes: Bool;
  /** Makes a register a field of the frame: it is `fresh` in a new node, and otherwise follows `next`. */
  frameField<V extends Value>(name: string, register: V, values: Record<'fresh' | 'next', Like<V>>): void;
}

export type Exits = readonly Exit<string>[];

/** What an option adds to the controller. */
export interface Addition {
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
  /** Only forcing moves are of use. */
  readonly forcingOnly?: Bool;
  child?(frame: FrameFields): FrameFields;
}

export interface OptionCircuit<Settings, Asked extends Service = Service> {
  asks(settings: Settings): readonly Asked[];
  build(context: OptionContext & Pick<Services, Asked>, settings: Settings): Addition | Addition[];
}

/** Types `build` so that it sees only the services that it asks for. */
export function defineCircuit<Settings extends object, Asked extends Service = never>(
  circuit: OptionCircuit<Settings, Asked>,
): OptionCircuit<Settings> {
  return circuit;
}

/** `depth` less some plies, but not below 0. */
export function shallower(depth: UInt, plies: number): UInt {
  return mux(depth.gt(plies), depth.sub(plies), 0);
}
