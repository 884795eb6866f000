/** The plug-in interface of the evaluator. docs/design/evaluation.md shows how to write a term. */
import type { Bits, Bool, UInt, Value } from '../../compiler/hdl/index.ts';
import type { Bitboard } from '../chess/bitboard.ts';
import type { PieceKind } from '../chess/pieces.ts';
import type { PhasedScore } from '../protocol/jobs.ts';

/** What one occurrence of a feature is worth, in whole centipawns. */
export type Weight = PhasedScore;
export type Weights = Readonly<Record<string, Weight | readonly Weight[]>>;

export function weight(middlegame: number, endgame: number): Weight {
  // Adding zero turns a rounded -0, which JSON cannot keep, into 0.
  return { middlegame: Math.round(middlegame) + 0, endgame: Math.round(endgame) + 0 };
}

/** One side's pieces by kind, all of them together, and the squares that they attack or defend. */
export type Army<Squares> = Readonly<Record<PieceKind | 'occupied' | 'attacks', Squares>>;

/** The board as the side being scored sees it: our back rank is squares 0 to 7, whichever colour we are. */
export interface Sides<Squares> {
  readonly us: Army<Squares>;
  readonly them: Army<Squares>;
}

export interface Tally {
  /** Scores `weight`, `times` times over. */
  add(weight: Weight, times: number): void;
}

/** A set of squares in hardware. */
export interface SquareWires {
  has(square: number): Bool;
  /** Some member is on this file, 0 being the a-file. */
  onFile(file: number): Bool;
  /** Some member is on this rank, 0 being our back rank. */
  onRank(rank: number): Bool;
  /** All 64 at once, and likewise `onFile` and `onRank` as eight bits each. */
  squares(): Bits;
  files(): Bits;
  ranks(): Bits;
  /** Free for pieces, which the board keeps count of. */
  count(): UInt;
}

export interface CircuitTally {
  /** Scores `weight` if a condition holds, once for each of several that hold, or a number of times. */
  add(weight: Weight, times: Bool | readonly Bool[] | UInt): void;
  /** Scores `weights[index]`, or nothing past the end. */
  addEntry(weights: readonly Weight[], index: UInt): void;
  /** Scores our piece on `square`, if there is one, by its kind. Both colours share one lookup. */
  addForPiece(square: number, weightOf: (kind: PieceKind) => Weight): void;
  /** Names a wire in the Verilog, after the colour that is scored: `white_outposts`. Use the value returned. */
  name<V extends Value>(name: string, value: V): V;
}

/** A term scores one side. It is applied to both, and its value is White's score less Black's. */
export interface EvaluationTerm<W extends Weights = Weights> {
  /** In camelCase: the key in a design's `evaluator.terms`, and the name of the Verilog module. */
  readonly name: string;
  readonly doc: string;
  /** The defaults. Their shape is also the schema of the weights that a design may give. */
  readonly weights: W;
  /** No weight may be further from zero; `DEFAULT_WEIGHT_LIMIT` if left out. */
  readonly weightLimit?: number;
  /**
   * A promise that lets the software engine skip work. `pawns`: the term reads nothing but the pawns.
   * `counts`: it reads nothing but how many there are of each piece.
   * `eachPiece`: it is a sum over our pieces, each scored by its kind and square alone.
   */
  readonly dependsOn?: 'pawns' | 'counts' | 'eachPiece';
  circuit(sides: Sides<SquareWires>, weights: W, score: CircuitTally): void;
  software(sides: Sides<Bitboard>, weights: W, score: Tally): void;
}

export const DEFAULT_WEIGHT_LIMIT = 255;

/** Gives the functions of a term the type of its weights. */
export function defineTerm<W extends Weights>(term: EvaluationTerm<W>): EvaluationTerm<W> {
  return term;
}

/** A term with the weights that a design gives it. */
export interface WeightedTerm {
  readonly name: string;
  readonly term: EvaluationTerm;
  readonly weights: Weights;
}
