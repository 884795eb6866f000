/** A term that keeps state, and follows the search move by move. docs/design/evaluation.md shows how to write one. */
import {
  Bool,
  Struct,
  type ModuleBuilder,
  type Shape,
  type SInt,
  type UInt,
} from '../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../compiler/hdl/struct.ts';
import type { Bitboard } from '../chess/bitboard.ts';
import {
  COLOURS,
  KIND_MASK,
  PIECE_KINDS,
  type Colour,
  type PieceCode,
  type PieceKind,
} from '../chess/pieces.ts';
import type { PhasedScore } from '../protocol/jobs.ts';
import { Board, Side, SquareSet } from '../signals/chess.ts';
import { Delta } from '../signals/delta.ts';
import { Kings, PLACING_FIELDS } from '../signals/moves.ts';
import type { Army } from './term.ts';

export const TERM_INPUTS = {
  /** A new position: `clear`, and then `place` for one square a cycle. */
  load: Struct(PLACING_FIELDS),
  /** The position is loaded. `turn` is right from the next cycle. */
  start: Bool,
  /** A move or a pass is made, or the last one is taken back. The rest follow at the clock's edge. */
  make: Bool,
  unmake: Bool,
  /** High with `make`, unless it is a pass. */
  movesPieces: Bool,
  /** What the move on offer would remove and add. */
  delta: Delta,
  turn: Side,
  board: Board,
  occupied: SquareSet,
  kings: Kings,
};

/** `ply` counts the moves that are made and not taken back. */
export type TermInputShapes = typeof TERM_INPUTS & { ply: Shape<UInt> };
export type TermInputs = ValuesOf<TermInputShapes>;

export interface TermOutputs {
  /** White's advantage, in at most 16 bits. */
  readonly score: SInt | Readonly<Record<keyof PhasedScore, SInt>>;
  /**
   * Low from the cycle after a make or a start until the score is right, and the search waits for it. Without it, the
   * score must be right two cycles after either.
   */
  readonly ready?: Bool;
}

export interface PlacedPiece {
  readonly side: Colour;
  readonly kind: PieceKind;
  readonly square: number;
}

export function placedPiece(code: PieceCode, square: number): PlacedPiece {
  return { side: COLOURS[code >> 3], kind: PIECE_KINDS[(code & KIND_MASK) - 1], square };
}

/** Both are empty for a pass. */
export type MoveChange = Readonly<Record<'removed' | 'added', readonly PlacedPiece[]>>;

export interface BoardFollower {
  /** A new position. Moves that have not been taken back are forgotten. */
  load(pieces: readonly PlacedPiece[]): void;
  make(change: MoveChange): void;
  unmake(): void;
}

export interface TermTwin extends BoardFollower {
  /** White's advantage. Both armies are as White sees the board. */
  score(position: { readonly turn: Colour } & Readonly<Record<Colour, Army<Bitboard>>>): number | PhasedScore;
}

/** Whole numbers, in lists and objects to any depth. */
export type WeightTree = number | readonly WeightTree[] | OwnWeights;
export interface OwnWeights {
  readonly [name: string]: WeightTree;
}

export interface StatefulTerm<W extends OwnWeights = OwnWeights> {
  /** In camelCase: the key in a design's `evaluator.terms`, and the name of the Verilog module. */
  readonly name: string;
  readonly doc: string;
  /** The defaults. Their shape is also the schema of the weights that a design may give. */
  readonly weights: W;
  /** No weight may be further from zero; 255 if left out. */
  readonly weightLimit?: number;
  /** The body of the term's module, which has a port for each input that this reads. */
  circuit(m: ModuleBuilder, inputs: TermInputs, weights: W): TermOutputs;
  /** Called once for each engine, so that each has state of its own. */
  twin(weights: W): TermTwin;
}

/** Gives the functions of a term the type of its weights. */
export function defineStatefulTerm<W extends OwnWeights>(term: StatefulTerm<W>): StatefulTerm<W> {
  return term;
}
