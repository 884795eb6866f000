/** One cycle of a run, as the circuit's signals have it. */
import type { Bool } from '../../../compiler/hdl/index.ts';
import type { Transition } from '../../../compiler/hdl/netlist.ts';
import type { Probe } from '../../../compiler/hdl/probes.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { GENERATED, SEARCHER, STOCK_CONTROL } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { NULL_MOVE } from '../../../machine/reference/hooks.ts';
import type { ArrayState, GeneratorState } from '../signals/generatorMap.ts';
import { GENERATOR_MAPS } from '../signals/generators.ts';
import { readKiller, readMade, readPosition, stateOf, readTransition } from '../signals/searcher.ts';
import type { MoveProbe } from '../signals/signals.ts';
import type { TreeNode } from './recorder.ts';
import { countBefore, type Run } from './run.ts';

export interface Moment {
  readonly run: Run;
  readonly cycle: number;
  readonly position: Position;
  /** The node whose position is on the board. */
  readonly node: TreeNode;
  readonly isOver: boolean;
  readonly state: string;
  readonly transition: Transition | null;
  readonly offer: UciMove | null;
  readonly makes: UciMove | null;
  readonly unmakes: UciMove | null;
  /** The offer that an option of the search drops. */
  readonly skips: UciMove | null;
  readonly lists: UciMove | null;
  readonly killer: UciMove | null;
  readonly inCheck: boolean;
  /** Only captures and promotions are sought. */
  readonly isQuiescent: boolean;
  /** False while a term takes its time, among other waits. */
  readonly hasScore: boolean;
  /** The node returns its static score, a cycle before the evaluator gives that. */
  readonly leavesEarly: boolean;
  readonly generator: GeneratorState;
}

function nodeOnBoard({ record: { made, root } }: Run, cycle: number): TreeNode {
  const count = countBefore(made, ({ madeAt }) => madeAt, cycle);
  let node = count === 0 ? root : made[count - 1];
  while (node.parent !== null && node.leftAt < cycle) node = node.parent;
  return node;
}

export function momentAt(run: Run, cycle: number): Moment {
  const { circuit } = run;
  const signals = run.signalsAt(cycle);
  const moveIf = (flag: Probe<Bool>, move: MoveProbe): UciMove | null =>
    signals.flagIfAny(flag) ? signals.move(move) : null;
  return {
    run,
    cycle,
    position: readPosition(signals),
    node: nodeOnBoard(run, cycle),
    isOver: !signals.flag(SEARCHER.report.busy),
    state: signals.name(stateOf(circuit)),
    transition: readTransition(signals, circuit.machine.transitions),
    offer: moveIf(GENERATED.hasMove, GENERATED.move),
    makes: readMade(signals),
    unmakes: signals.flag(CONTROL.step.unmake) ? (signals.move(CONTROL.probe.move) ?? NULL_MOVE) : null,
    skips: signals.flagIfAny(STOCK_CONTROL.steering.skip) ? signals.move(GENERATED.move) : null,
    // After a search, the same wires carry its line.
    lists:
      run.request.depth === null ? moveIf(SEARCHER.report.listed.valid, SEARCHER.report.listed.data) : null,
    killer: readKiller(signals),
    inCheck: signals.flagIfAny(GENERATED.inCheck),
    isQuiescent:
      signals.flagIfAny(SEARCHER.generator.wanted.quiescent) && !signals.flagIfAny(GENERATED.inCheck),
    hasScore: signals.flagIfAny(CONTROL.evaluation.ready),
    leavesEarly: signals.flagIfAny(STOCK_CONTROL.leavesEarly),
    generator: GENERATOR_MAPS[circuit.generator].read(signals, circuit),
  };
}

/** The evaluator is a pipeline, so for a few cycles after the board changes it holds the last position's values. */
export function isScoreSettled({ run, cycle, node, hasScore, leavesEarly }: Moment): boolean {
  if (leavesEarly) return true;
  const returns = node.children.map(({ leftAt }) => leftAt).filter((leftAt) => leftAt < cycle);
  if (node.parent === null && returns.length === 0 && run.startsScored) return true;
  return hasScore && cycle - Math.max(node.madeAt, ...returns) > run.circuit.scoreLatency;
}

export function staticScoreOf({ run, cycle, leavesEarly }: Moment): number {
  return run.signalsAt(cycle).number(leavesEarly ? CONTROL.probe.score : SEARCHER.evaluator.score);
}

/** The array with this id, or else the one to watch. */
export function arrayOf({ generator }: Moment, id: string | null): ArrayState {
  return generator.arrays.find((array) => array.id === id) ?? generator.focus;
}
