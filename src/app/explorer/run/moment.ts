/** One cycle of a run, as the circuit's signals have it. */
import type { Transition } from '../../../compiler/hdl/netlist.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { isBrutus } from '../circuit/circuit.ts';
import type { ArrayState, GeneratorState } from '../signals/generatorMap.ts';
import { GENERATOR_MAPS } from '../signals/generators.ts';
import { PATHS, readKiller, readMade, readPosition, readState, readTransition } from '../signals/searcher.ts';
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
  const moveIf = (flag: string, path: string): UciMove | null =>
    signals.flagIfAny(flag) ? signals.move(path) : null;
  return {
    run,
    cycle,
    position: readPosition(signals),
    node: nodeOnBoard(run, cycle),
    isOver: !signals.flag(PATHS.busy),
    state: readState(signals, circuit),
    transition: readTransition(signals, circuit.machine.transitions),
    offer: moveIf(PATHS.hasMove, PATHS.move),
    makes: readMade(signals),
    unmakes: signals.flag(PATHS.unmake) ? (signals.move(PATHS.lastMove) ?? NULL_MOVE) : null,
    skips: signals.flagIfAny(PATHS.skip) ? signals.move(PATHS.move) : null,
    lists: moveIf(PATHS.listing, PATHS.listed),
    killer: isBrutus(circuit) ? readKiller(signals) : null,
    inCheck: signals.flagIfAny(PATHS.inCheck),
    isQuiescent: signals.flagIfAny(PATHS.quiescent) && !signals.flagIfAny(PATHS.inCheck),

    generator: GENERATOR_MAPS[circuit.generator].read(signals, circuit),
  };
}

/** The evaluator is a pipeline, so for a few cycles after the board changes it holds the last position's values. */
export function isScoreSettled({ run, cycle, node }: Moment): boolean {
  const returns = node.children.map(({ leftAt }) => leftAt).filter((leftAt) => leftAt < cycle);
  return cycle - Math.max(node.madeAt, ...returns) > run.circuit.scoreLatency;
}

/** The array with this id, or else the one to watch. */
export function arrayOf({ generator }: Moment, id: string | null): ArrayState {
  return generator.arrays.find((array) => array.id === id) ?? generator.focus;
}
