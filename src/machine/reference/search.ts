/** The search of docs/search.md. The numbered steps are that page's. */
import { LONG_KEY_BITS } from '../parts/pieceKeys.ts';
import type { DesignParameters } from '../design/design.ts';
import { furtherOrderings } from '../parts/orderings.ts';
import {
  INFINITE_SCORE,
  MATE,
  MAX_STATIC_SCORE,
  type SearchJob,
  type SearchResult,
} from '../protocol/jobs.ts';
import type { Attacks } from './attacks.ts';
import type { Board } from './board.ts';
import type { Evaluator } from './evaluator.ts';
import { ABORT_INTERVAL, NULL_MOVE, type Hooks, type SearchObserver } from './hooks.ts';
import { Line } from './line.ts';
import * as moveFields from './move.ts';
import type { Move } from './move.ts';
import type { MoveGenerator } from './moveGenerator.ts';
import { Ordering } from './ordering.ts';
import { Pruning } from './pruning.ts';
import { NO_ENTRY, Table } from './table.ts';
import { upperKeyOf } from './trail.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { NO_MOVE, promotionOf, toUci } = moveFields;
const NO_SCORE = -INFINITE_SCORE;

/** Scores are negated by subtracting from zero, since -0 would turn the engine's integers into floats. */
export class Search {
  private readonly lastPly: number;
  private readonly usesKillers: boolean;
  private readonly extendsChecks: boolean;
  private readonly line: Line;
  private readonly pruning: Pruning;
  private readonly table: Table | null;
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
    options: DesignParameters['search'],
    private readonly board: Board,
    private readonly attacks: Attacks,
    private readonly generator: MoveGenerator,
    private readonly evaluator: Evaluator,
  ) {
    const { stackPlies, killers, checkExtension = false, table } = options;
    this.lastPly = stackPlies - 1;
    this.ordering =
      furtherOrderings(options).length > 0 ? new Ordering(options, board, generator.keys) : null;
    this.usesKillers = killers === true && this.ordering === null;
    this.extendsChecks = checkExtension;
    this.line = new Line(options, board);
    this.pruning = new Pruning(options, board);
    this.table = table
      ? new Table(table.entries, table.keyBits === LONG_KEY_BITS ? () => upperKeyOf(board) : null)
      : null;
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
    this.line.begin(job);
    if (job.keepTables !== true) {
      this.killers.fill(NO_MOVE);
      this.ordering?.forget();
      this.table?.empty();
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
    if (this.line.isDrawn(ply, inCheck)) score = 0;
    else if (ply === this.lastPly) score = this.evaluator.score();
    else if (depth === 0 && !inCheck) score = this.quietNode(ply, alpha, beta);
    else score = this.fullNode(ply, depth, alpha, beta, inCheck, move);
    if (!this.isStopped) this.observer?.nodeLeft({ ply, score });
    return score;
  }

  private quietNode(ply: number, alpha: number, beta: number): number {
    const { board, generator, pruning } = this;

    // Step 4. Stand pat.
    let best = this.evaluator.score();
    if (best >= beta) return best;
    const skips = pruning.skipsCaptures && ply >= this.pruningPly;
    const hopelessGain = skips ? pruning.hopelessGain(best, alpha) : 0;
    if (hopelessGain > 0) best = alpha;
    else if (best > alpha) alpha = best;
    if (ply === 0) this.rootScore = best;

    // Step 5. Moves.
    const { low, high } = this.attacks.bySide[board.side ^ 1];
    const start = this.firstMoves[ply];
    const end = (this.firstMoves[ply + 1] = generator.forcing(start));
    for (let index = start; index < end; index++) {
      const move = generator.pick(index, end);
      if (skips && pruning.skips(move, hopelessGain, low, high)) continue;
      const score = this.scoreOf(move, ply, 0, alpha, beta, false);
      if (this.isStopped) return 0;
      if (score <= best) continue;
      best = score;
      if (ply === 0) this.adopt(move, score);
      if (score >= beta) break;
      if (score > alpha) alpha = score;
    }
    return best;
  }

  /** The options that may end a node before its moves: the table, futility and the null move. */
  private fullNode(
    ply: number,
    depth: number,
    alpha: number,
    beta: number,
    inCheck: boolean,
    previous: Move,
  ): number {
    const followsNull = ply > 0 && previous === NO_MOVE;
    const { line, pruning, table } = this;
    let hashMove = NO_MOVE;
    const entry = table !== null && depth > 0 ? table.find(line.trail.tableKey(ply)) : NO_ENTRY;
    if (table !== null && entry !== NO_ENTRY) {
      const score = table.scoreOf(entry, this.rootPly + ply);
      const isTrusted = ply > 0 && !line.nearsFiftyMoves(ply, depth);
      if (isTrusted && table.settles(entry, score, depth, alpha, beta)) return score;
      hashMove = table.moveOf(entry);
    }

    let bound = NO_SCORE;
    if (!inCheck && ply >= this.pruningPly && pruning.needsStaticScore(depth)) {
      const staticScore = this.evaluator.score();
      if (pruning.isFarAhead(staticScore, depth, beta)) return staticScore;
      if (pruning.isFarBehind(staticScore, depth, alpha)) {
        bound = alpha;
        if (ply === 0) this.rootScore = bound;
      } else if (!followsNull && pruning.mayPass(staticScore, depth, beta)) {
        const score = this.scoreOfPassing(ply, depth, beta);
        if (this.isStopped) return 0;
        if (score >= beta) return score > MAX_STATIC_SCORE ? beta : score;
        this.attacks.scan();
      }
    }
    return this.tryMoves(ply, depth, alpha, beta, inCheck, previous, hashMove, bound);
  }

  /** Steps 5 to 7. Only a futile node comes with a `best`. */
  private tryMoves(
    ply: number,
    depth: number,
    alpha: number,
    beta: number,
    inCheck: boolean,
    previous: Move,
    hashMove: Move,
    best: number,
  ): number {
    const { board, generator } = this;
    const hasKiller = this.usesKillers && depth > 0;
    const killer = hasKiller ? this.killers[ply] : NO_MOVE;
    const start = this.firstMoves[ply];
    const end = best === NO_SCORE ? generator.all(start, killer) : generator.forcing(start, killer);
    this.firstMoves[ply + 1] = end;
    if (depth > 0) this.ordering?.arrange(generator.between(start, end), ply, previous);
    const childDepth = inCheck && this.extendsChecks && ply > 0 ? depth : Math.max(depth - 1, 0);
    let untilLate = this.pruning.firstLateMove(inCheck || ply < this.pruningPly ? 0 : depth);
    let goodMove = NO_MOVE;

    for (let index = start; index < end; index++) {
      const isFirst = index === start && hashMove !== NO_MOVE;
      const move = isFirst ? generator.prefer(hashMove, index, end) : generator.pick(index, end);
      const isQuiet = promotionOf(move) === 0 && !board.isCapture(move);
      const score = this.scoreOf(move, ply, childDepth, alpha, beta, isQuiet && untilLate-- <= 0);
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

    if (best === NO_SCORE) best = inCheck ? this.rootPly + ply - MATE : 0;
    if (depth > 0)
      this.table?.store(this.line.trail.tableKey(ply), depth, this.rootPly + ply, best, beta, goodMove);
    return best;
  }

  /** Step 5.1. */
  private scoreOf(
    move: Move,
    ply: number,
    childDepth: number,
    alpha: number,
    beta: number,
    isLate: boolean,
  ): number {
    const undo = this.line.make(ply, move);
    const givesCheck = this.attacks.scan();
    let score = 0;
    let needsFullDepth = true;
    if (isLate && !givesCheck) {
      const reduced = Math.max(childDepth - this.pruning.lateReduction, 0);
      score = 0 - this.visit(ply + 1, move, reduced, -1 - alpha, 0 - alpha, false);
      needsFullDepth = score > alpha && !this.isStopped;
      if (needsFullDepth) this.attacks.scan();
    }
    if (needsFullDepth) score = 0 - this.visit(ply + 1, move, childDepth, 0 - beta, 0 - alpha, givesCheck);
    this.board.unmake(move, undo);
    return score;
  }

  /** No piece moves, so the attacks stay as they are. */
  private scoreOfPassing(ply: number, depth: number, beta: number): number {
    const undo = this.line.pass(ply);
    const reduced = Math.max(depth - 1 - this.pruning.nullReduction, 0);
    this.firstMoves[ply + 1] = this.firstMoves[ply];
    const score = 0 - this.visit(ply + 1, NO_MOVE, reduced, 0 - beta, 1 - beta, false);
    this.board.unpass(undo);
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
