/** The wires of a searcher that tools watch. A machine that lacks a part lacks its wires too. */
import { Bool, Struct, Vec } from '../../../compiler/hdl/index.ts';
import { AnyUInt, probesOf } from '../../../compiler/hdl/probes.ts';
import { Generated, Wanted } from '../../ports/generatorPorts.ts';
import { CONTROL } from '../../ports/probes.ts';
import { Score, Side, SquareSet } from '../../signals/chess.ts';
import { Frame } from '../../signals/frame.ts';
import { Killer, PositionState, TermValue } from '../../signals/moves.ts';
import { Steering } from '../../signals/steering.ts';
import { Command, Report, Tail } from './ports.ts';

const WIDEST = { stackPlies: 64, counterBits: 64 };

export const SEARCHER = probesOf('', {
  command: Command(WIDEST),
  report: Report(WIDEST, 0),
  board: { position: PositionState },
  generator: { position: PositionState, generated: Generated, wanted: Wanted({}) },
  killers: { killer: Killer },
  squareControl: { now: SquareSet, side: Side },
  evaluator: { score: Score, phase: AnyUInt, terms: Vec(0, TermValue) },
});
/** What only some options ask of a request. */
export const TAIL = probesOf('', { command: Struct({ load: Struct({ tail: Tail }) }) }).command.load.tail;
export const GENERATED = SEARCHER.generator.generated;

/** Those of the stock controller, beside what every one has. */
export const STOCK_CONTROL = probesOf(CONTROL.path, {
  node: Frame(WIDEST.stackPlies),
  steering: Steering,
  searching: Bool,
  standingPat: Bool,
  appraising: Bool,
  takeBack: Bool,
  leavesEarly: Bool,
  state_enter_if_illegalRoot: Bool,
  state_enter_if_aborted: Bool,
  state_enter_if_outOfNodes: Bool,
  state_enter_if_drawn: Bool,
  state_standPat_if_isLast: Bool,
  state_standPat_if_cutOff: Bool,
  state_select_if_outOfMoves: Bool,
  state_backUp_if_cutOff: Bool,
});
