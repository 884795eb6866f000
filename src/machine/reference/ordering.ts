/** The orderings of docs/design/search.md that go beyond the simple killer. A design with none of them has no `Ordering`. */
import { EMPTY, KIND_MASK } from '../chess/pieces.ts';
import { HISTORY_BITS, laterFavourites, MAX_CUT_OFFS, type OrderingOptions } from '../moveOrder/orderings.ts';
import type { Board } from './board.ts';
import {
  isSameMove,
  NO_MOVE,
  originOf,
  promotionOf,
  targetOf,
  VICTIM_SHIFT,
  withoutPriorities,
  type Move,
  type MoveKeys,
} from './move.ts';
import { MOVES_PER_PLY } from './moveGenerator.ts';

const MAX_HISTORY = 2 ** HISTORY_BITS - 1;
const MERITS = HISTORY_BITS + 1;
const BELOW_VICTIM = 2 ** VICTIM_SHIFT;

export class Ordering {
  /** Two a ply: the killer, and then the runner-up. */
  private readonly killers: Int32Array;
  private readonly cutOffs: Uint8Array;
  /** By `64 * side + square`. */
  private readonly refutations = new Int32Array(128);
  private readonly history = new Uint16Array(128);
  private readonly favourites: Int32Array;
  private readonly standings = new Float64Array(MOVES_PER_PLY);

  constructor(
    private readonly options: OrderingOptions & { readonly stackPlies: number },
    private readonly board: Board,
    private readonly keys: MoveKeys,
  ) {
    this.killers = new Int32Array(2 * options.stackPlies);
    this.cutOffs = new Uint8Array(2 * options.stackPlies);
    this.favourites = new Int32Array(1 + laterFavourites(options).length);
  }

  forget(): void {
    this.killers.fill(NO_MOVE);
    this.refutations.fill(NO_MOVE);
    this.cutOffs.fill(0);
    this.history.fill(0);
  }

  /** Changes the priorities in a node's moves, which come with the static ones. `previous` led to the node. */
  arrange(moves: Int32Array, ply: number, previous: Move): void {
    if (this.options.unordered) {
      moves.forEach((move, index) => (moves[index] = withoutPriorities(move)));
      return;
    }
    this.chooseFavourites(ply, previous);
    const standings = this.standings.subarray(0, moves.length);
    for (let index = 0; index < moves.length; index++) standings[index] = this.standingOf(moves[index]);
    standings.sort();

    // A move has no room for both priority and merit, so it gets its victim's place among this node's instead.
    let place = 0;
    let last = -1;
    for (let index = 0; index < moves.length; index++) {
      const victim = Math.floor(standings[index] / BELOW_VICTIM);
      if (victim !== last) place++;
      last = victim;
      moves[moves.length - 1 - index] = (place << VICTIM_SHIFT) | (standings[index] - victim * BELOW_VICTIM);
    }
  }

  /** A quiet move has cut off, and been taken back. */
  learn(move: Move, ply: number, depth: number, previous: Move): void {
    const { history } = this;
    const row = 64 * this.board.side;
    if (this.options.killers === 'counting') this.count(move, 2 * ply);
    else if (this.options.killers) this.killers[2 * ply] = move;
    if (previous !== NO_MOVE) this.refutations[row + targetOf(previous)] = move;
    history[row + targetOf(move)] = Math.min(history[row + targetOf(move)] + depth * depth, MAX_HISTORY);
  }

  private count(move: Move, first: number): void {
    const { killers, cutOffs } = this;
    const slot = isSameMove(move, killers[first]) ? first : first + 1;
    cutOffs[slot] = isSameMove(move, killers[slot]) ? Math.min(cutOffs[slot] + 1, MAX_CUT_OFFS) : 1;
    killers[slot] = move;
    if (cutOffs[first + 1] <= cutOffs[first]) return;
    killers.subarray(first, first + 2).reverse();
    cutOffs.subarray(first, first + 2).reverse();
  }

  private chooseFavourites(ply: number, previous: Move): void {
    const { favourites, options } = this;
    favourites[0] = this.killers[2 * ply];
    if (options.killers === 'counting') favourites[1] = this.killers[2 * ply + 1];
    if (!options.refutation) return;
    favourites[favourites.length - 1] =
      previous === NO_MOVE ? NO_MOVE : this.refutations[64 * this.board.side + targetOf(previous)];
  }

  /** The move, with its victim's merit let in below the victim's priority. */
  private standingOf(move: Move): number {
    const { favourites, keys } = this;
    const { squares, side } = this.board;
    const to = targetOf(move);
    if (squares[to] !== EMPTY) return standing(move, 0);
    for (let index = 0; index < favourites.length; index++) {
      const favourite = favourites[index];
      if (favourite === NO_MOVE || targetOf(favourite) !== to) continue;
      const from = originOf(move);
      const aggressors = from === originOf(favourite) ? keys.killerAggressor : keys.aggressor;
      const aggressor = aggressors[64 * (squares[from] & KIND_MASK) + from];
      return standing(keys.killerVictim[to] | aggressor | promotionOf(move), favourites.length - 1 - index);
    }
    return standing(move, this.options.history ? 32 - Math.clz32(this.history[64 * side + to]) : 0);
  }
}

function standing(move: Move, merit: number): number {
  return ((move >> VICTIM_SHIFT) * MERITS + merit) * BELOW_VICTIM + (move & (BELOW_VICTIM - 1));
}
