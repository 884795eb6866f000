/** The order in which the host tries moves, and what it learns from cut-offs. */
import { EMPTY, KIND_MASK, QUEEN } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { isCapture } from '../../../machine/chess/rules.ts';
import { moveOf, NO_CODE, SQUARE_PAIRS, type MoveCode } from './moveCode.ts';
import type { TreeNode } from './node.ts';
import type { NodeEvaluator } from './nodeEvaluator.ts';
import { MAX_PLY } from './scores.ts';
import type { Switches } from './switches.ts';

/** In pawns, by kind. A capture on an empty square is en passant. */
const WORTH = [1, 1, 3, 3, 5, 9, 0];
const HISTORY_LIMIT = 8192;
/** Quiet moves lie between minus and plus `HISTORY_LIMIT`. */
const RANK = {
  hashMove: 30_000,
  goodCapture: 20_000,
  killer: 12_000,
  refutation: 11_000,
  badCapture: 10_000,
};
const CODES = 2 ** 15;

export function isQuietMove(position: Position, code: MoveCode): boolean {
  const move = moveOf(code);
  return move.promotion === EMPTY && !isCapture(position, move);
}

function sideIndex({ turn }: Position, move: MoveCode): number {
  return (turn === 'white' ? 0 : SQUARE_PAIRS) + (move % SQUARE_PAIRS);
}

export class Ordering {
  /** Two a ply, the better first. */
  private readonly killers = new Int32Array(2 * (MAX_PLY + 1));
  private readonly killerCounts = new Int32Array(2 * (MAX_PLY + 1));
  private readonly history = new Int32Array(2 * SQUARE_PAIRS);
  private readonly refutations = new Int32Array(2 * SQUARE_PAIRS);

  constructor(private readonly evaluator: NodeEvaluator) {}

  forget(): void {
    this.startSearch();
    this.history.fill(0);
    this.refutations.fill(NO_CODE);
  }

  /** Killers go by ply, so they mean nothing under a new root. */
  startSearch(): void {
    this.killers.fill(NO_CODE);
    this.killerCounts.fill(0);
  }

  /** Moves of equal rank go by their squares, so the order does not depend on what listed them. */
  sort(node: TreeNode, moves: readonly MoveCode[], hashMove: MoveCode, on: Switches): MoveCode[] {
    const keys = new Int32Array(moves.length);
    moves.forEach((move, index) => {
      const rank = on.HashMove && move === hashMove ? RANK.hashMove : this.rank(node, move, on);
      keys[index] = move - rank * CODES;
    });
    keys.sort();
    return moves.map((_, index) => keys[index] & (CODES - 1));
  }

  /** `favourites` were once the best, and stand in for the table's move. */
  sortRoot(
    node: TreeNode,
    moves: readonly MoveCode[],
    favourites: readonly MoveCode[],
    on: Switches,
  ): MoveCode[] {
    const sorted = this.sort(node, moves, NO_CODE, on);
    return on.HashMove
      ? [...new Set([...favourites.filter((move) => moves.includes(move)), ...sorted])]
      : sorted;
  }

  /** From -1 for a quiet move that keeps failing, to 1 for one that keeps cutting off. */
  merit(node: TreeNode, move: MoveCode, on: Switches): number {
    return Math.min(1, this.quietRank(node, move, on) / HISTORY_LIMIT);
  }

  /** `earlier` are the moves that were tried before the one that cut off. */
  learn(node: TreeNode, move: MoveCode, earlier: readonly MoveCode[], depth: number, on: Switches): void {
    const { position } = node;
    if (!isQuietMove(position, move)) return;
    this.addKiller(2 * node.ply, move, on.CountingKillers);
    this.refutations[sideIndex(position, node.move)] = move;
    const bonus = Math.min(16 * depth * depth, HISTORY_LIMIT / 4);
    this.reward(sideIndex(position, move), bonus);
    for (const other of earlier)
      if (isQuietMove(position, other)) this.reward(sideIndex(position, other), -bonus);
  }

  private rank(node: TreeNode, move: MoveCode, on: Switches): number {
    const { position } = node;
    if (isQuietMove(position, move)) return this.quietRank(node, move, on);
    if (!on.StaticOrder) return 0;
    const { from, to, promotion } = moveOf(move);
    if (promotion !== EMPTY && promotion !== QUEEN) return -RANK.badCapture;
    const aggressor = WORTH[position.board[from] & KIND_MASK];
    const gain = WORTH[position.board[to] & KIND_MASK] + (promotion === QUEEN ? WORTH[QUEEN] : 0);
    const mayLose = aggressor > gain && this.evaluator.isDefended(node, to);
    return (mayLose ? RANK.badCapture : RANK.goodCapture) + 16 * gain - aggressor;
  }

  private quietRank({ position, ply, move: previous }: TreeNode, move: MoveCode, on: Switches): number {
    if (on.Killers && move === this.killers[2 * ply]) return RANK.killer + 1;
    if (on.Killers && move === this.killers[2 * ply + 1]) return RANK.killer;
    if (on.Refutation && move === this.refutations[sideIndex(position, previous)]) return RANK.refutation;
    return on.History ? this.history[sideIndex(position, move)] : 0;
  }

  /** A newcomer takes the second place. It then goes first at once, or once it has cut off more often. */
  private addKiller(first: number, move: MoveCode, counting: boolean): void {
    const { killers, killerCounts: counts } = this;
    const second = first + 1;
    if (killers[first] === move) return void counts[first]++;
    counts[second] = killers[second] === move ? counts[second] + 1 : 1;
    killers[second] = move;
    if (counting && counts[second] <= counts[first]) return;
    killers.subarray(first, first + 2).reverse();
    counts.subarray(first, first + 2).reverse();
  }

  /** The nearer an entry is to its limit, the less it moves towards it, so old lessons fade. */
  private reward(index: number, bonus: number): void {
    this.history[index] += bonus - Math.trunc((this.history[index] * Math.abs(bonus)) / HISTORY_LIMIT);
  }
}
