/** docs/design/search.md as slowly and literally as possible, on the plain rules. Only the static score is borrowed. */
import { KIND_MASK, PAWN, PIECE_KINDS, QUEEN } from '../../../src/machine/chess/pieces.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import {
  formatUci,
  isCapture,
  isInCheck,
  legalMoves,
  play,
  type Move,
} from '../../../src/machine/chess/rules.ts';
import { SQUARE_NAMES } from '../../../src/machine/chess/squares.ts';
import type { Design } from '../../../src/machine/design/design.ts';
import type { PriorityRule, VictimCandidate } from '../../../src/machine/moveOrder/priorityRule.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';

/** `favourites` has a place for each kind that the design has, and `counts` is the mover's history. */
export function orderedMoves(
  position: Position,
  rule: PriorityRule,
  favourites: (Move | undefined)[] = [],
  counts: number[] = [],
) {
  const kindOn = (square: number) => PIECE_KINDS[(position.board[square] & KIND_MASK) - 1] ?? null;
  const rank = ({ from, to, promotion }: Move) => {
    const piece = kindOn(to) as VictimCandidate['piece'];
    const place = piece === null ? favourites.findIndex((favourite) => favourite?.to === to) : -1;
    const level = piece === null && counts[to] ? counts[to].toString(2).length : 0;
    return [
      -rule.victim({ square: SQUARE_NAMES[to], piece, killer: place >= 0 }),
      -(place >= 0 ? favourites.length - 1 - place : level),
      to,
      -rule.aggressor({
        square: SQUARE_NAMES[from],
        piece: kindOn(from),
        killer: favourites[place]?.from === from,
      }),
      from,
      -promotion,
    ];
  };
  return legalMoves(position)
    .map((move) => ({ move, key: rank(move) }))
    .sort((a, b) => a.key.map((value, i) => value - b.key[i]).find((gap) => gap !== 0)!)
    .map(({ move }) => move);
}

export class PlainSearch {
  readonly events: object[] = [];
  private readonly killers: { move?: Move; cutOffs: number }[][] = [];
  private readonly refutations = { white: [] as Move[], black: [] as Move[] };
  private readonly history = { white: [] as number[], black: [] as number[] };
  private readonly engine: ReferenceEngine;

  constructor(private readonly design: Design) {
    this.engine = new ReferenceEngine(design);
  }

  /** No pruning at all above the leaves, and a full window at each leaf. */
  minimax(position: Position, depth: number, ply = 0, clock = Math.min(position.halfmoveClock, 99)): number {
    if (depth === 0) return this.alphaBeta(position, 0, -32767, 32767, ply, clock);
    if (isDrawn(position, clock)) return 0;
    const scores = legalMoves(position).map(
      (move) => 0 - this.minimax(play(position, move), depth - 1, ply + 1, nextClock(position, move, clock)),
    );
    return scores.length > 0 ? Math.max(...scores) : isInCheck(position) ? ply - 32000 : 0;
  }

  alphaBeta(
    position: Position,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    clock: number,
    via?: Move,
  ) {
    this.events.push({ ply, move: via ? formatUci(via) : null, depth, alpha, beta });
    const score = this.node(position, depth, alpha, beta, ply, clock, via);
    this.events.push({ ply, score });
    return score;
  }

  private node(
    position: Position,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    clock: number,
    via?: Move,
  ): number {
    const { stackPlies } = this.design.search;
    const staticScore = () => this.engine.run({ kind: 'evaluate', position }).score;
    if (isDrawn(position, clock)) return 0;
    if (ply === stackPlies - 1) return staticScore();
    const quiet = depth === 0 && !isInCheck(position);
    let best = quiet ? staticScore() : -32767;
    if (quiet && best >= beta) return best;
    const all = depth > 0 ? this.ordered(position, ply, via) : orderedMoves(position, this.design.priority);
    const moves = all.filter(
      (move) => !quiet || (move.promotion ? move.promotion === QUEEN : isCapture(position, move)),
    );
    for (const move of moves) {
      const [child, childClock] = [play(position, move), nextClock(position, move, clock)];
      const childBeta = 0 - Math.max(alpha, best);
      const score =
        0 - this.alphaBeta(child, Math.max(depth - 1, 0), 0 - beta, childBeta, ply + 1, childClock, move);
      best = Math.max(best, score);
      if (score < beta) continue;
      if (depth > 0 && !isCapture(position, move) && !move.promotion)
        this.learn(position, move, ply, depth, via);
      return score;
    }
    if (!quiet && moves.length === 0) return isInCheck(position) ? ply - 32000 : 0;
    return best;
  }

  private ordered(position: Position, ply: number, via?: Move) {
    const { killers, refutation, history, unordered } = this.design.search;
    if (unordered) return orderedMoves(position, { victim: () => 0, aggressor: () => 0 });
    const [killer, runnerUp] = this.killers[ply] ?? [];
    const favourites = [
      killer?.move,
      ...(killers === 'counting' ? [runnerUp?.move] : []),
      ...(refutation ? [via && this.refutations[position.turn][via.to]] : []),
    ];
    return orderedMoves(
      position,
      this.design.priority,
      favourites,
      history ? this.history[position.turn] : [],
    );
  }

  private learn({ turn }: Position, move: Move, ply: number, depth: number, via?: Move) {
    const { killers } = this.design.search;
    if (via) this.refutations[turn][via.to] = move;
    this.history[turn][move.to] = Math.min(32767, (this.history[turn][move.to] ?? 0) + depth ** 2);
    if (killers === true) this.killers[ply] = [{ move, cutOffs: 1 }];
    if (killers !== 'counting') return;
    const pair = (this.killers[ply] ??= [{ cutOffs: 0 }, { cutOffs: 0 }]);
    const known = pair.find((each) => each.move && formatUci(each.move) === formatUci(move));
    if (known) known.cutOffs = Math.min(255, known.cutOffs + 1);
    else pair[1] = { move, cutOffs: 1 };
    if (pair[1].cutOffs > pair[0].cutOffs) pair.reverse();
  }
}

function isDrawn(position: Position, clock: number) {
  return clock === 101 || (clock === 100 && !isInCheck(position));
}

function nextClock(position: Position, move: Move, clock: number) {
  if (clock === 100) return 101;
  return isCapture(position, move) || (position.board[move.from] & KIND_MASK) === PAWN ? 0 : clock + 1;
}
