/** The searcher's signals, whatever its generator: how to give it a job, and what it does in a cycle. */
import { namesOf } from '../../../compiler/hdl/enum.ts';
import { Bool, Enum } from '../../../compiler/hdl/index.ts';
import { RESET } from '../../../compiler/hdl/names.ts';
import type { Transition } from '../../../compiler/hdl/netlist.ts';
import type { Probe } from '../../../compiler/hdl/probes.ts';
import { BLACK_PIECE, COLOURS, KIND_MASK } from '../../../machine/chess/pieces.ts';
import { CASTLINGS, type Position, type UciMove } from '../../../machine/chess/position.ts';
import { fileOf, SQUARE_NAMES, squareNumber, SQUARES } from '../../../machine/chess/squares.ts';
import type { Architecture } from '../../../machine/design/schema.ts';
import { SEARCHER, STOCK_CONTROL, TAIL } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { NO_STATIC, STATUSES } from '../../../machine/protocol/codes.ts';
import { INFINITE_SCORE } from '../../../machine/protocol/jobs.ts';
import { NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { FIFTY_MOVES, JobKind } from '../../../machine/signals/job.ts';
import { type Circuit } from '../circuit/circuit.ts';
import type { Signals } from './signals.ts';

export const KILLER_SWITCH = 'killerSwitch';

const { command, report, generator } = SEARCHER;

/** The most nodes of one search. It bounds the memory that a recording takes, which goes by cycles. */
export const NODE_LIMITS: Readonly<Record<Architecture, number>> = {
  brutus: 100_000,
  'belle-1976': 0,
  cheops: 10_000,
};

export interface Request {
  readonly position: Position;
  /** Null lists the moves. */
  readonly depth: number | null;
  readonly killers: boolean;
}

export function placePieces(signals: Signals, board: Position['board'], squares = SQUARES): void {
  const { load } = command;
  pulse(signals, load.clear.path);
  signals.set(load.place, true);
  for (const square of squares) {
    signals.set(load.square, square);
    signals.set(load.piece.kind, board[square] & KIND_MASK);
    signals.set(load.piece.side, board[square] >= BLACK_PIECE);
    signals.simulator.step();
  }
  signals.set(load.place, false);
}

/** Does what the core's parser does with a request, and stops in the first cycle of the job. Says whether the score was ready. */
export function startJob(signals: Signals, circuit: Circuit, { position, depth, killers }: Request): boolean {
  const { turn, castling, enPassant, halfmoveClock } = position;
  const { job, load } = command;
  signals.set(job.kind, namesOf(JobKind).indexOf(depth === null ? 'moves' : 'search'));
  signals.set(job.depth, depth ?? 1);
  signals.set(job.clock, Math.min(halfmoveClock, FIFTY_MOVES - 1));
  signals.set(job.alpha, -INFINITE_SCORE);
  signals.set(job.beta, INFINITE_SCORE);
  signals.set(job.limited, true);
  signals.set(job.nodeLimit, circuit.nodeLimit);
  signals.set(load.turn, COLOURS.indexOf(turn));
  signals.set(load.rights.enPassant.possible, enPassant !== null);
  signals.set(load.rights.enPassant.file, enPassant === null ? 0 : fileOf(squareNumber(enPassant)));
  CASTLINGS.forEach((name, bit) => signals.set(load.rights.castling[name], (castling >> bit) & 1));
  for (const earlier of [TAIL.earlierStatics.parent, TAIL.earlierStatics.grandparent])
    if (signals.has(earlier)) signals.set(earlier, NO_STATIC);
  signals.set(report.listed.ready, true);
  if (circuit.hasArbiters) signals.simulator.poke(KILLER_SWITCH, killers);
  pulse(signals, RESET);
  placePieces(signals, position.board);
  // The score has then settled by the first cycle, unless a term takes its time.
  signals.simulator.step(1 + circuit.scoreLatency);
  const isScored = signals.flagIfAny(CONTROL.evaluation.ready);
  pulse(signals, command.start.path);
  return isScored;
}

function pulse({ simulator }: Signals, input: string): void {
  simulator.poke(input, true);
  simulator.step();
  simulator.poke(input, false);
}

/** The board's registers. They hold no clocks, so those start afresh. */
export function readPosition(signals: Signals): Position {
  const { castling, enPassant } = generator.position.rights;
  const pieces = signals.bits(generator.position.board);
  const turn = signals.name(generator.position.turn);
  const passed = (turn === 'white' ? 40 : 16) + signals.number(enPassant.file);
  return {
    board: SQUARES.map((square) => Number((pieces >> BigInt(4 * square)) & 15n)),
    turn,
    castling: CASTLINGS.reduce(
      (rights, name, bit) => rights | (Number(signals.flag(castling[name])) << bit),
      0,
    ),
    enPassant: signals.flag(enPassant.possible) ? SQUARE_NAMES[passed] : null,
    halfmoveClock: 0,
    fullmoveNumber: 1,
  };
}

/** The register of the controller's state machine, whichever that is. */
export function stateOf({ machine }: Circuit): Probe<Enum> {
  return {
    path: `${CONTROL.path}.${machine.name}`,
    shape: Enum(
      'State',
      machine.states.map(({ name }) => name),
    ),
  };
}

/** The transition that ends this cycle; null if the machine stays for want of one. */
export function readTransition(signals: Signals, transitions: readonly Transition[]): Transition | null {
  return (
    transitions.find(({ signal }) => signals.flag({ path: `${CONTROL.path}.${signal}`, shape: Bool })) ?? null
  );
}

/** The move that is made in this cycle, if one is. */
export function readMade(signals: Signals): UciMove | null {
  if (!signals.flag(CONTROL.step.make)) return null;
  return signals.flagIfAny(STOCK_CONTROL.steering.pass) ? NULL_MOVE : signals.move(generator.generated.move);
}

export function readKiller(signals: Signals): UciMove | null {
  const { valid, from, to } = generator.wanted.killer;
  return signals.flagIfAny(valid)
    ? SQUARE_NAMES[signals.number(from)] + SQUARE_NAMES[signals.number(to)]
    : null;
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
    status: signals.name(report.outcome.status),
    score: signals.number(report.outcome.score),
    bestMove: signals.move(report.outcome.bestMove),
    nodes: signals.number(report.counts.nodes),
    cycles: signals.number(report.counts.cycles),
  };
}
