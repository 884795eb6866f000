/** A design's rules for searching less, as docs/search.md states them. A rule that is off never applies. */
import * as kinds from '../chess/pieces.ts';
import { EXCHANGE_RANKS, PREY, type SearchOptions } from '../parts/searchOptions.ts';
import * as scores from '../protocol/jobs.ts';
import type { Board } from './board.ts';
import * as moveFields from './move.ts';
import type { Move } from './move.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { EMPTY, KIND_MASK, KING, PAWN } = kinds;
const { MAX_STATIC_SCORE } = scores;
const { originOf, promotionOf, targetOf } = moveFields;
const RANKS = Uint8Array.from(EXCHANGE_RANKS);

/** Deeper than any stack. */
const NEVER = 1000;

export class Pruning {
  private readonly margin: number;
  readonly nullReduction: number;
  readonly lateReduction: number;
  readonly skipsCaptures: boolean;
  private readonly cutDepth: number;
  private readonly skipDepth: number;
  private readonly nullDepth: number;
  private readonly lateDepth: number;
  private readonly lateAfter: number;
  private readonly onlySafe: boolean;
  /** By kind less one; empty without delta pruning. */
  private readonly gains: Int32Array;

  constructor(
    { nullMove, futility, delta, safeCaptures = false, reductions }: SearchOptions,
    private readonly board: Board,
  ) {
    this.margin = futility ? futility.margin : 0;
    this.cutDepth = futility ? futility.cutDepth : 0;
    this.skipDepth = futility ? futility.skipDepth : 0;
    this.nullDepth = nullMove ? nullMove.depth : NEVER;
    this.nullReduction = nullMove ? nullMove.reduction : 0;
    this.lateDepth = reductions ? reductions.depth : NEVER;
    this.lateAfter = reductions ? reductions.after : 0;
    this.lateReduction = reductions ? reductions.reduction : 0;
    this.gains = Int32Array.from(delta ? PREY.map((kind) => delta[kind] + delta.margin) : []);
    this.onlySafe = safeCaptures;
    this.skipsCaptures = safeCaptures || Boolean(delta);
  }

  needsStaticScore(depth: number): boolean {
    return depth <= this.cutDepth || depth <= this.skipDepth || depth >= this.nullDepth;
  }

  isFarAhead(staticScore: number, depth: number, beta: number): boolean {
    return depth <= this.cutDepth && beta >= -MAX_STATIC_SCORE && staticScore - this.margin * depth >= beta;
  }

  isFarBehind(staticScore: number, depth: number, alpha: number): boolean {
    return depth <= this.skipDepth && alpha <= MAX_STATIC_SCORE && staticScore + this.margin * depth <= alpha;
  }

  mayPass(staticScore: number, depth: number, beta: number): boolean {
    if (depth < this.nullDepth || staticScore < beta || beta < -MAX_STATIC_SCORE) return false;
    const { men, pieces, side } = this.board;
    const pawns = pieces[8 * side + PAWN];
    const king = pieces[8 * side + KING];
    return men[side].low !== (pawns.low | king.low) || men[side].high !== (pawns.high | king.high);
  }

  /** The count of quiet moves from which a node reduces them. */
  firstLateMove(depth: number): number {
    return depth >= this.lateDepth ? this.lateAfter : NEVER;
  }

  /** The greatest gain that leaves a quiet node at or below alpha; 0 if any capture may do more. */
  hopelessGain(staticScore: number, alpha: number): number {
    const { gains } = this;
    let most = 0;
    if (alpha > MAX_STATIC_SCORE) return 0;
    for (let kind = 0; kind < gains.length; kind++) {
      if (gains[kind] > most && staticScore + gains[kind] <= alpha) most = gains[kind];
    }
    return most;
  }

  /** For a forcing move in a quiet node. The two words are the squares that the opponent defends. */
  skips(move: Move, hopelessGain: number, defendedLow: number, defendedHigh: number): boolean {
    if (promotionOf(move) !== 0) return false;
    const { squares } = this.board;
    const to = targetOf(move);
    const prey = squares[to] === EMPTY ? PAWN : squares[to] & KIND_MASK;
    if (hopelessGain > 0 && this.gains[prey - 1] <= hopelessGain) return true;
    if (!this.onlySafe || RANKS[squares[originOf(move)] & KIND_MASK] <= RANKS[prey]) return false;
    return (((to < 32 ? defendedLow : defendedHigh) >>> to) & 1) !== 0;
  }
}
