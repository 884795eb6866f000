/** What an option's circuit sees of the controller, what it may ask for, and what it may add. */
import type { Exit, State } from '../../compiler/hdl/fsm.ts';
import { Bits, Bool, mux, Struct, UInt } from '../../compiler/hdl/index.ts';
import type { Like, ModuleBuilder, Value } from '../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../compiler/hdl/struct.ts';
import { KEY_BITS, LONG_KEY_BITS } from '../chess/pieceKeys.ts';
import { MAX_STATIC_SCORE } from '../protocol/jobs.ts';
import { Score, Side, Square } from '../signals/chess.ts';
import { type Bar, isForcing, type Frame, type FrameFields } from '../signals/frame.ts';
import type { Job } from '../signals/job.ts';
import { EnPassant, ShortMove, type Move, type Step } from '../signals/moves.ts';

/** The services that come into the controller from outside. A design has the port only if an option asks. */
export const SERVICE_PORTS = {
  /** Other than pawns and the king. */
  moverHasPieces: Bool,
  /** The board has the kings, and at most one knight or bishop. */
  lacksMaterial: Bool,
  /** One of the mover's pawns stands beside a pawn that has just advanced two squares. */
  mayTakeEnPassant: Bool,
  turn: Side,
  opposingKing: Square,
  /** The opponent attacks the target of the move on offer. */
  targetIsDefended: Bool,
  /** Counts through the 64 squares of a new position, which is the time to erase a memory. */
  loading: Struct({ valid: Bool, square: Square }),
  key: Bits(KEY_BITS),
  longKey: Bits(LONG_KEY_BITS),
  enPassant: EnPassant,
  /** The keys of the game before the root, the latest first, as the request arrives. */
  history: Struct({ length: UInt(8), earlier: Struct({ valid: Bool, key: Bits(KEY_BITS) }) }),
  /** What a request has after its history. The root moves are given as they arrive. */
  age: UInt(8),
  earlierStatics: Struct({ parent: Score, grandparent: Score }),
  rootMoves: Struct({ count: UInt(8), valid: Bool, index: UInt(8), move: ShortMove }),
};

/** What one option tells the others. With no option to tell it, each is false. */
export const FACTS = [
  /** The node is on the principal variation. */
  'isPrincipal',
  /** It is the root, and the request lists its moves; and one that is not listed has just been taken back. */
  'isListedRoot',
  'passedOver',
  /** Offers are being dropped until the hash move comes. */
  'seeksHashMove',
  /** Some of the node's quiet moves are not to be pruned; and the offer is one of them. */
  'sparesQuietMoves',
  'sparesOffer',
  /** The trend of the static score: as `appraise` finds it, late in the cycle, and from then on. */
  'provesImproving',
  'isImproving',
  'isWorsening',
] as const;
export type Fact = (typeof FACTS)[number];

/** How far a node has got through its moves. */
export interface Progress {
  /** This stops at `MAX_MOVES_TRIED`. */
  readonly movesTried: UInt;
  /** `best` is no mate against the mover. */
  readonly hasEscape: Bool;
}

/** Makes the generator depart from one move after another. Each method takes the condition for that. */
export interface SteeringService {
  /** The offer is not to be made: in a quiet node, or in any other. */
  refuseCapture(when: Bool): void;
  refuseMove(when: Bool): void;
  /** Saves cycles: the node refuses every capture of a defended pawn, unless by a pawn. */
  shunDefendedPawns(when: Bool): void;
  /** With `make`: the move is to stay on offer. */
  keep(when: Bool): void;
  /** The node's moves must start again. */
  rewind(when: Bool): void;
  /** The offer is being dropped, or the moves are starting again. */
  readonly skips: Bool;
  readonly rewinds: Bool;
}

export interface Services extends ValuesOf<typeof SERVICE_PORTS> {
  readonly steering: SteeringService;
  /** For an exit to raise with `make`: the null move is made in place of the offer. */
  readonly pass: Bool;
  /** `now` counts the child that is being weighed. `before` does not, and so is known early in the cycle. */
  readonly progress: Readonly<Record<'now' | 'before', Progress>>;
  /** High in the state `replay`, which makes the move that was last taken back again. It is then the `offer`. */
  readonly replaying: Bool;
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
  /** The move that led here, from the node's second cycle. */
  readonly lastMove: Move;
  /** The link takes the move that is listed. */
  readonly moveSent: Bool;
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
  /** It may prune, and may also return without trying a move. */
  readonly mayCut: Bool;
  readonly facts: Readonly<Record<Fact, Bool>>;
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
  /** The option reads the static score in `appraise`, so the node stays there until it has come. */
  readonly awaitsStatic?: Bool;
  /** From the node's second cycle: the option may have a say in its third, so neither may be cut short. */
  readonly holds?: Bool;
  /** From the second cycle too: a static score that reaches `bar` will be returned. At the horizon, `bar` is beta. */
  readonly trusts?: { readonly when: Bool; readonly bar: Bar };
  /** A quiet node returns this score, and does not stand pat. */
  readonly recalls?: readonly [Bool, Score];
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
  /** Moves for the link, once the search has ended. */
  readonly lists?: { readonly valid: Bool; readonly move: ShortMove };
  /** The depth with which a node is entered, and then that with which it goes on. Neither may cross the horizon. */
  entryDepth?(depth: UInt): UInt;
  ownDepth?(depth: UInt): UInt;
  /** `parent` has weighed its last child. */
  child?(frame: FrameFields, parent: Frame): FrameFields;
}

export interface OptionCircuit<Settings, Asked extends Service = Service> {
  asks(settings: Settings): readonly Asked[];
  /** The facts that `build` sets. */
  readonly tells?: readonly Fact[];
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

/** Ends a node's quiet moves. The generator may have found one already, so it is refused as well. */
export function endQuietMoves(
  { offer, steering, progress, facts }: OptionContext & Pick<Services, 'steering' | 'progress'>,
  when: (progress: Progress) => Bool,
): Addition {
  steering.refuseMove(when(progress.now).unless(isForcing(offer), facts.sparesOffer));
  return { forcingOnly: when(progress.before).unless(facts.sparesQuietMoves) };
}

/** The greatest static score, or with -1 the least. Beyond them a score is a mate. */
export function staticLimit(m: ModuleBuilder, sign: 1 | -1 = 1): Score {
  return m.constant(`${sign > 0 ? 'MAX' : 'MIN'}_STATIC_SCORE`, Score, sign * MAX_STATIC_SCORE);
}
