/** The search of docs/design/search.md. The numbered steps are that page's. */
import * as kinds from '../chess/pieces.ts';
import type { SearchRules } from '../design/searchSchema.ts';
import { furtherOrderings } from '../moveOrder/orderings.ts';
import type { FullNode, Searching, TwinHooks } from '../options/twin.ts';
import { INFINITE_SCORE, MATE, type SearchJob, type SearchResult } from '../protocol/jobs.ts';
import * as clocks from '../signals/job.ts';
import type { Attacks } from './attacks.ts';
import type { Board } from './board.ts';
import type { Evaluator } from './evaluator.ts';
import * as frames from './frame.ts';
import type { Frame } from './frame.ts';
import { ABORT_INTERVAL, NULL_MOVE, type Hooks, type SearchObserver } from './hooks.ts';
import * as moveFields from './move.ts';
import type { Move } from './move.ts';
import type { MoveGenerator } from './moveGenerator.ts';
import { hooksOf } from './optionHooks.ts';
import { Ordering } from './ordering.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { NO_MOVE, originOf, promotionOf, targetOf, toUci } = moveFields;
const { KIND_MASK, PAWN } = kinds;
const { FIFTY_MOVES } = clocks;
const { NO_SCORE } = frames;

/** Scores are negated by subtracting from zero, since -0 would turn the engine's integers into floats. */
export class Search implements Searching {
  readonly stackPlies: number;
  private readonly usesKillers: boolean;
  private readonly options: TwinHooks;
  private readonly frames: readonly Frame[];
  /** If there is one, it keeps the killers too. */
  private readonly ordering: Ordering | null;
  /** By ply: the killer, and where the node's moves start on the generator's stack. */
  private readonly killers: Int32Array;
  private readonly firstMoves: Int32Array;

  private hooks: Hooks = {};
  private observer: SearchObserver | null = null;
  private rootPly = 0;
  private nodeLimit = Infinity;
  private nodes = 0;
  private status: SearchResult['status'] = 'done';
  private isStopped = false;
  private rootScore = 0;
  private rootMove = NO_MOVE;
  /** The first ply that may prune: a root with a wide window owes its caller a move. */
  private pruningPly = 0;

  constructor(
    rules: SearchRules,
    readonly board: Board,
    private readonly attacks: Attacks,
    private readonly generator: MoveGenerator,
    private readonly evaluator: Evaluator,
  ) {
    const { stackPlies, killers } = rules;
    this.stackPlies = stackPlies;
    this.ordering = furtherOrderings(rules).length > 0 ? new Ordering(rules, board, generator.keys) : null;
    this.usesKillers = killers === true && this.ordering === null;
    this.options = hooksOf(rules, this);
    this.frames = Array.from({ length: stackPlies }, (_, ply) => new frames.Frame(ply, evaluator));
    this.killers = new Int32Array(stackPlies).fill(NO_MOVE);
    this.firstMoves = new Int32Array(stackPlies);
  }

  /** The board must hold the job's position. */
  run(job: SearchJob, hooks: Hooks): SearchResult {
    this.hooks = hooks;
    this.observer = hooks.observer ?? null;
    this.rootPly = job.rootPly ?? 0;
    // As on the wire, a limit of 0 is none.
    this.nodeLimit = job.nodeLimit || Infinity;
    this.nodes = 0;
    this.status = 'done';
    this.isStopped = false;
    this.rootScore = NO_SCORE;
    this.rootMove = NO_MOVE;
    this.frames[0].clock = Math.min(job.position.halfmoveClock, FIFTY_MOVES - 1);
    this.options.begins?.(job, this.frames[0].clock);
    if (job.keepTables !== true) {
      this.killers.fill(NO_MOVE);
      this.ordering?.forget();
    }

    const { depth, alpha = -INFINITE_SCORE, beta = INFINITE_SCORE } = job;
    this.pruningPly = beta - alpha === 1 ? 0 : 1;
    const score = this.visit(0, NO_MOVE, depth, alpha | 0, beta | 0, this.attacks.scan());
    return {
      status: this.status,
      score: this.isStopped ? this.rootScore : score,
      bestMove: this.rootMove === NO_MOVE ? null : toUci(this.rootMove),
      nodes: this.nodes,
      movesMade: null,
      cycles: null,
    };
  }

  /** The attacks must be up to date. The score means nothing once the search has stopped. */
  private visit(
    ply: number,
    move: Move,
    depth: number,
    alpha: number,
    beta: number,
    inCheck: boolean,
  ): number {
    // Step 1. Limit.
    if (this.nodes >= this.nodeLimit) return this.stop('nodeLimit');
    if ((this.nodes & (ABORT_INTERVAL - 1)) === 0 && this.hooks.shouldAbort?.()) return this.stop('aborted');
    this.nodes++;

    this.observer?.nodeEntered({
      ply,
      move: ply === 0 ? null : move === NO_MOVE ? NULL_MOVE : toUci(move),
      depth,
      alpha,
      beta,
    });
    let score: number;
    // Steps 2 and 3. Draws, and the last ply.
    const { clock } = this.frames[ply];
    if (clock > FIFTY_MOVES || (clock === FIFTY_MOVES && !inCheck)) score = 0;
    else if (ply > 0 && this.options.draws?.(ply, clock, move === NO_MOVE)) score = 0;
    else if (ply === this.stackPlies - 1) score = this.evaluator.score();
    else if (depth === 0 && !inCheck) score = this.quietNode(ply, alpha, beta);
    else score = this.fullNode(ply, depth, alpha, beta, inCheck, move);
    if (!this.isStopped) this.observer?.nodeLeft({ ply, score });
    return score;
  }

  private quietNode(ply: number, alpha: number, beta: number): number {
    const { board, generator } = this;

    // Step 4. Stand pat.
    let best = this.evaluator.score();
    if (best >= beta) return best;
    const mayPrune = ply >= this.pruningPly;
    if (mayPrune && this.options.concedes?.(ply, best, alpha)) best = alpha;
    else if (best > alpha) alpha = best;
    if (ply === 0) this.rootScore = best;

    // Step 5. Moves.
    const { low, high } = this.attacks.bySide[board.side ^ 1];
    const start = this.firstMoves[ply];
    const end = (this.firstMoves[ply + 1] = generator.forcing(start));
    for (let index = start; index < end; index++) {
      const move = generator.pick(index, end);
      if (mayPrune && this.skips(ply, move, low, high)) continue;
      const score = this.scoreOf(move, ply, 0, alpha, beta, -1);
      if (this.isStopped) return 0;
      if (score <= best) continue;
      best = score;
      if (ply === 0) this.adopt(move, score);
      if (score >= beta) break;
      if (score > alpha) alpha = score;
    }
    return best;
  }

  /** The two words are the squares that the opponent defends. En passant takes a pawn. */
  private skips(ply: number, move: Move, defendedLow: number, defendedHigh: number): boolean {
    const { skipsCapture } = this.options;
    if (skipsCapture === undefined || promotionOf(move) !== 0) return false;
    const { squares } = this.board;
    const to = targetOf(move);
    const isDefended = (((to < 32 ? defendedLow : defendedHigh) >>> to) & 1) !== 0;
    return skipsCapture(
      ply,
      squares[originOf(move)] & KIND_MASK,
      squares[to] & KIND_MASK || PAWN,
      isDefended,
    );
  }

  /** The options may end such a node before its moves. */
  private fullNode(
    ply: number,
    depth: number,
    alpha: number,
    beta: number,
    inCheck: boolean,
    previous: Move,
  ): number {
    const node = this.frames[ply];
    node.open(depth, alpha, beta);
    node.height = this.rootPly + ply;
    node.inCheck = inCheck;
    node.mayPrune = !inCheck && ply >= this.pruningPly;
    node.followsPass = ply > 0 && previous === NO_MOVE;
    if (depth > 0) this.options.appraises?.(node);
    if (this.isStopped || node.isSettled) return node.best;
    if (ply === 0) this.rootScore = node.best;
    return this.tryMoves(node, previous);
  }

  /** Steps 5 to 7. Only a node that has conceded comes with a `best`. */
  private tryMoves(node: Frame, previous: Move): number {
    const { board, generator, options } = this;
    const { ply, depth, beta, firstMove } = node;
    let { alpha, best } = node;
    const hasKiller = this.usesKillers && depth > 0;
    const killer = hasKiller ? this.killers[ply] : NO_MOVE;
    const start = this.firstMoves[ply];
    const end = best === NO_SCORE ? generator.all(start, killer) : generator.forcing(start, killer);
    this.firstMoves[ply + 1] = end;
    if (depth > 0) this.ordering?.arrange(generator.between(start, end), ply, previous);
    const childDepth = options.extendsChildren?.(node) ? depth : Math.max(depth - 1, 0);
    let quietMoves = 0;
    let goodMove = NO_MOVE;

    for (let index = start; index < end; index++) {
      const isFirst = index === start && firstMove !== NO_MOVE;
      const move = isFirst ? generator.prefer(firstMove, index, end) : generator.pick(index, end);
      const isQuiet = promotionOf(move) === 0 && !board.isCapture(move);
      const score = this.scoreOf(move, ply, childDepth, alpha, beta, isQuiet ? quietMoves++ : -1);
      if (this.isStopped) return 0;
      if (score <= best) continue;
      best = score;
      if (ply === 0) this.adopt(move, score);
      if (score <= alpha) continue;
      alpha = score;
      goodMove = move;
      if (score < beta) continue;
      if (hasKiller && isQuiet) this.killers[ply] = move;
      else if (depth > 0 && isQuiet) this.ordering?.learn(move, ply, depth, previous);
      break;
    }

    if (best === NO_SCORE) best = node.inCheck ? node.height - MATE : 0;
    if (depth > 0) options.returns?.(node, best, goodMove);
    return best;
  }

  /** Step 5.1. `quietMovesTried` is negative unless this move is quiet. */
  private scoreOf(
    move: Move,
    ply: number,
    childDepth: number,
    alpha: number,
    beta: number,
    quietMovesTried: number,
  ): number {
    const node = this.frames[ply];
    this.frames[ply + 1].clock = this.board.clockAfter(move, node.clock);
    const undo = this.board.make(move);
    const givesCheck = this.attacks.scan();
    const reduction =
      quietMovesTried < 0 || givesCheck ? 0 : (this.options.reduction?.(node, quietMovesTried) ?? 0);
    let score = 0;
    let needsFullDepth = true;
    if (reduction > 0) {
      const reduced = Math.max(childDepth - reduction, 0);
      score = 0 - this.visit(ply + 1, move, reduced, -1 - alpha, 0 - alpha, false);
      needsFullDepth = score > alpha && !this.isStopped;
      if (needsFullDepth) this.attacks.scan();
    }
    if (needsFullDepth) score = 0 - this.visit(ply + 1, move, childDepth, 0 - beta, 0 - alpha, givesCheck);
    this.board.unmake(move, undo);
    return score;
  }

  /** No piece moves, so the child starts with the attacks as they are. */
  scoreOfPassing({ ply, beta, clock }: FullNode, depth: number): number {
    this.frames[ply + 1].clock = clock + 1;
    this.firstMoves[ply + 1] = this.firstMoves[ply];
    const undo = this.board.pass();
    const score = 0 - this.visit(ply + 1, NO_MOVE, depth, 0 - beta, 1 - beta, false);
    this.board.unpass(undo);
    if (score < beta) this.attacks.scan();
    return score;
  }

  private adopt(move: Move, score: number): void {
    this.rootMove = move;
    this.rootScore = score;
  }

  private stop(status: SearchResult['status']): number {
    this.status = status;
    this.isStopped = true;
    return 0;
  }
}
