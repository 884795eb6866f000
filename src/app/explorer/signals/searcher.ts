/** The searcher's signals, whatever its generator: how to give it a job, and what it does in a cycle. */
import type { Transition } from '../../../compiler/hdl/netlist.ts';
import type { Simulator } from '../../../compiler/simulator/simulator.ts';
import { BLACK_PIECE, COLOURS, KIND_MASK } from '../../../machine/chess/pieces.ts';
import { CASTLINGS, type Position, type UciMove } from '../../../machine/chess/position.ts';
import { fileOf, SQUARE_NAMES, squareNumber, SQUARES } from '../../../machine/chess/squares.ts';
import type { Design } from '../../../machine/design/design.ts';
import { FIFTY_MOVES, JobKind } from '../../../machine/parts/job.ts';
import { STATUSES } from '../../../machine/protocol/codes.ts';
import { INFINITE_SCORE } from '../../../machine/protocol/jobs.ts';
import { NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { isBrutus, type Circuit } from '../circuit/circuit.ts';
import { namesOf } from './enums.ts';
import type { Signals } from './signals.ts';

export const CONTROLLER = 'control';
export const GENERATOR = 'generator';
export const EVALUATOR = 'evaluator';
export const CONTROL_ARRAY = 'squareControl';
export const KILLER_SWITCH = 'killerSwitch';

export const PATHS = {
  busy: 'report_busy',
  make: `${CONTROLLER}.step_make`,
  unmake: `${CONTROLLER}.step_unmake`,
  pass: `${CONTROLLER}.steering_pass`,
  keep: `${CONTROLLER}.steering_keep`,
  skip: `${CONTROLLER}.steering_skip`,
  entered: `${CONTROLLER}.probe_entered`,
  left: `${CONTROLLER}.probe_left`,
  ply: `${CONTROLLER}.probe_ply`,
  lastMove: `${CONTROLLER}.probe_move`,
  depth: `${CONTROLLER}.probe_depth`,
  alpha: `${CONTROLLER}.probe_alpha`,
  beta: `${CONTROLLER}.probe_beta`,
  score: `${CONTROLLER}.probe_score`,
  hasMove: `${GENERATOR}.generated_hasMove`,
  move: `${GENERATOR}.generated_move`,
  legal: `${GENERATOR}.generated_legal`,
  inCheck: `${GENERATOR}.generated_inCheck`,
  quiescent: `${GENERATOR}.wanted_quiescent`,
  killer: `${GENERATOR}.wanted_killer`,
  position: `${GENERATOR}.position`,
  listing: 'report_listed_valid',
  listed: 'report_listed_data',
  staticScore: `${EVALUATOR}.score`,
  phase: `${EVALUATOR}.phase`,
} as const;

/** The most nodes of one search. It bounds the memory that a recording takes, which goes by cycles. */
export function nodeLimitOf({ parameters }: Design): number {
  return { brutus: 100_000, 'belle-1976': 0, cheops: 10_000 }[parameters.architecture];
}

export interface Request {
  readonly position: Position;
  /** Null lists the moves. */
  readonly depth: number | null;
  readonly killers: boolean;
}

export function placePieces(simulator: Simulator, board: Position['board'], squares = SQUARES): void {
  const [clear, place, where, kind, side] = ['clear', 'place', 'square', 'piece_kind', 'piece_side'].map(
    (field) => simulator.signal(`command_load_${field}`),
  );
  clear.set(1);
  simulator.step();
  clear.set(0);
  place.set(1);
  for (const square of squares) {
    where.set(square);
    kind.set(board[square] & KIND_MASK);
    side.set(Number(board[square] >= BLACK_PIECE));
    simulator.step();
  }
  place.set(0);
}

/** Does what the core's parser does with a request, and stops in the first cycle of the job. */
export function startJob(
  simulator: Simulator,
  circuit: Circuit,
  { position, depth, killers }: Request,
): void {
  const { turn, castling, enPassant, halfmoveClock } = position;
  const command: Record<string, number | boolean> = {
    job_kind: namesOf(JobKind).indexOf(depth === null ? 'moves' : 'search'),
    job_depth: depth ?? 1,
    job_clock: Math.min(halfmoveClock, FIFTY_MOVES - 1),
    job_alpha: -INFINITE_SCORE,
    job_beta: INFINITE_SCORE,
    job_limited: true,
    job_nodeLimit: circuit.nodeLimit,
    load_turn: COLOURS.indexOf(turn),
    load_rights_enPassant_possible: enPassant !== null,
    load_rights_enPassant_file: enPassant === null ? 0 : fileOf(squareNumber(enPassant)),
  };
  CASTLINGS.forEach((name, bit) => (command[`load_rights_castling_${name}`] = (castling >> bit) & 1));
  for (const [field, value] of Object.entries(command)) simulator.poke(`command_${field}`, value);
  simulator.poke('report_listed_ready', true);
  if (isBrutus(circuit)) simulator.poke(KILLER_SWITCH, killers);
  pulse(simulator, 'rst');
  placePieces(simulator, position.board);
  simulator.step();
  pulse(simulator, 'command_start');
}

function pulse(simulator: Simulator, input: string): void {
  simulator.poke(input, true);
  simulator.step();
  simulator.poke(input, false);
}

/** The board's registers. They hold no clocks, so those start afresh. */
export function readPosition(signals: Signals): Position {
  const pieces = signals.bits(`${PATHS.position}_board`);
  const turn = COLOURS[signals.number(`${PATHS.position}_turn`)];
  const right = (name: string): number => signals.number(`${PATHS.position}_rights_${name}`);
  const passed = (turn === 'white' ? 40 : 16) + right('enPassant_file');
  return {
    board: SQUARES.map((square) => Number((pieces >> BigInt(4 * square)) & 15n)),
    turn,
    castling: CASTLINGS.reduce((rights, name, bit) => rights | (right(`castling_${name}`) << bit), 0),
    enPassant: right('enPassant_possible') ? SQUARE_NAMES[passed] : null,
    halfmoveClock: 0,
    fullmoveNumber: 1,
  };
}

export function readState(signals: Signals, { machine }: Circuit): string {
  return machine.states[signals.number(`${CONTROLLER}.${machine.name}`)].name;
}

/** The transition that ends this cycle; null if the machine stays for want of one. */
export function readTransition(signals: Signals, transitions: readonly Transition[]): Transition | null {
  return transitions.find(({ signal }) => signals.flag(`${CONTROLLER}.${signal}`)) ?? null;
}

/** The move that is made in this cycle, if one is. */
export function readMade(signals: Signals): UciMove | null {
  if (!signals.flag(PATHS.make)) return null;
  return signals.flagIfAny(PATHS.pass) ? NULL_MOVE : signals.move(PATHS.move);
}

export function readKiller(signals: Signals): UciMove | null {
  const [valid, from, to] = ['valid', 'from', 'to'].map((field) =>
    signals.number(`${PATHS.killer}_${field}`),
  );
  return valid ? SQUARE_NAMES[from] + SQUARE_NAMES[to] : null;
}

export interface Outcome {
  readonly status: (typeof STATUSES)[number];
  readonly score: number;
  readonly bestMove: UciMove | null;
  readonly nodes: number;
  readonly cycles: number;
}

export function readOutcome(signals: Signals): Outcome {
  return {
    status: STATUSES[signals.number('report_outcome_status')],
    score: signals.signed('report_outcome_score'),
    bestMove: signals.move('report_outcome_bestMove'),
    nodes: Number(signals.bits('report_counts_nodes')),
    cycles: Number(signals.bits('report_counts_cycles')),
  };
}
