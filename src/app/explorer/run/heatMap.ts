/**
 * The heat map. A term has no wire for each square, so a spare copy of the circuit weighs each piece: it is
 * given the board with and without it, and the difference on the terms' wires is what the piece is worth.
 */
import { recordOf } from '../../../compiler/hdl/index.ts';
import { Simulator } from '../../../compiler/simulator/simulator.ts';
import { EMPTY } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { SQUARES } from '../../../machine/chess/squares.ts';
import { HALVES, type Half } from '../../../machine/evaluation/termFeatures.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { adderTreeIn, type Circuit } from '../circuit/circuit.ts';
import { placePieces } from '../signals/searcher.ts';
import { Signals } from '../signals/signals.ts';
import { leavesOf, readSum } from '../signals/sums.ts';

type Board = Position['board'];
type TermValues = Record<Half, Map<string | null, number>>;

/** What White's advantage owes to the piece on each square; null on an empty one. */
export type Heat = readonly (number | null)[];

/** The cycles allowed to a term that takes its own time. */
const MAX_WAIT = 10_000;

export class HeatMap {
  private weighed: { key: string; whole: TermValues; without: (TermValues | null)[] } | null = null;

  static async load(circuit: Circuit): Promise<HeatMap> {
    return new HeatMap(circuit, new Signals(await Simulator.load(circuit.program)));
  }

  private constructor(
    private readonly circuit: Circuit,
    private readonly signals: Signals,
  ) {}

  /** For one term, or for the sum of all if `term` is null. */
  heat(board: Board, half: Half, term: string | null): Heat {
    const key = board.join();
    if (this.weighed?.key !== key) {
      const men = SQUARES.filter((square) => board[square] !== EMPTY);
      const whole = this.weigh(board, SQUARES);
      const without = board.map((piece, square) =>
        piece === EMPTY ? null : this.weigh(board.with(square, EMPTY), men),
      );
      this.weighed = { key, whole, without };
    }
    const valueIn = (values: TermValues): number => values[half].get(term) ?? 0;
    const { whole, without } = this.weighed;
    return without.map((values) => values && valueIn(whole) - valueIn(values));
  }

  private weigh(board: Board, changed: readonly number[]): TermValues {
    const { signals, circuit } = this;
    placePieces(signals, board, changed);
    signals.simulator.step(circuit.scoreLatency);
    for (let waited = 0; waited < MAX_WAIT && !signals.flag(CONTROL.evaluation.ready); waited++)
      signals.simulator.step();
    return recordOf(HALVES, (half) => {
      const root = adderTreeIn(circuit, half);
      const terms = leavesOf(root).map((leaf) => [leaf.term, readSum(signals, leaf)] as const);
      return new Map([...terms, [null, readSum(signals, root)]]);
    });
  }
}
