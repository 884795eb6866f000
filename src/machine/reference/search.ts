/** The search of docs/search.md. The numbered steps are that page's. */
import type { DesignParameters } from '../design/design.ts';
import { INFINITE_SCORE, MATE, type SearchJob, type SearchResult } from '../protocol/jobs.ts';
import type { Attacks } from './attacks.ts';
import type { Board } from './board.ts';
import type { Evaluator } from './evaluator.ts';
import { ABORT_INTERVAL, type Hooks, type SearchObserver } from './hooks.ts';
import { NO_MOVE, promotionOf, toUci, type Move } from './move.ts';
import type { MoveGenerator } from './moveGenerator.ts';

const FIFTY_MOVES = 100;

export class Search {
  private readonly lastPly: number;
  private readonly usesKillers: boolean;
  /** By ply: the killer, the node's clock, and where its moves start on the generator's stack. */
  private readonly killers: Int32Array;
  private readonly clocks: Int32Array;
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

  constructor(
    { stackPlies, killers }: DesignParameters['search'],
    private readonly board: Board,
    private readonly attacks: Attacks,
    private readonly generator: MoveGenerator,
    private readonly evaluator: Evaluator,
  ) {
    this.lastPly = stackPlies - 1;
    this.usesKillers = killers;
    this.killers = new Int32Array(stackPlies).fill(NO_MOVE);
    this.clocks = new Int32Array(stackPlies);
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
    this.rootScore = -INFINITE_SCORE;
    this.rootMove = NO_MOVE;
    this.clocks[0] = Math.min(job.position.halfmoveClock, FIFTY_MOVES - 1);
    if (job.keepTables !== true) this.killers.fill(NO_MOVE);

    const { depth, alpha = -INFINITE_SCORE, beta = INFINITE_SCORE } = job;
    const score = this.visit(0, NO_MOVE, depth, alpha | 0, beta | 0);
    return {
      status: this.status,
      score: this.isStopped ? this.rootScore : score,
      bestMove: this.rootMove === NO_MOVE ? null : toUci(this.rootMove),
      nodes: this.nodes,
      movesMade: null,
      cycles: null,
    };
  }

  /** The score means nothing once the search has stopped. */
  private visit(ply: number, move: Move, depth: number, alpha: number, beta: number): number {
    // Step 1. Limit.
    if (this.nodes >= this.nodeLimit) return this.stop('nodeLimit');
    if ((this.nodes & (ABORT_INTERVAL - 1)) === 0 && this.hooks.shouldAbort?.()) return this.stop('aborted');
    this.nodes++;

    this.observer?.nodeEntered({ ply, move: ply === 0 ? null : toUci(move), depth, alpha, beta });
    const score = this.node(ply, depth, alpha, beta);
    if (!this.isStopped) this.observer?.nodeLeft({ ply, score });
    return score;
  }

  private node(ply: number, depth: number, alpha: number, beta: number): number {
    const { generator } = this;
    const inCheck = this.attacks.scan();

    // Step 2. Fifty moves.
    const clock = this.clocks[ply];
    if (clock > FIFTY_MOVES || (clock === FIFTY_MOVES && !inCheck)) return 0;

    // Step 3. Last ply.
    if (ply === this.lastPly) return this.evaluator.score();

    // Step 4. Stand pat.
    const isQuiet = depth === 0 && !inCheck;
    let best = -INFINITE_SCORE;
    if (isQuiet) {
      best = this.evaluator.score();
      if (best >= beta) return best;
      if (best > alpha) alpha = best;
      if (ply === 0) this.rootScore = best;
    }

    // Step 5. Moves.
    const hasKiller = this.usesKillers && depth > 0;
    const start = this.firstMoves[ply];
    const end = isQuiet
      ? generator.forcing(start)
      : generator.all(start, hasKiller ? this.killers[ply] : NO_MOVE);
    this.firstMoves[ply + 1] = end;
    for (let index = start; index < end; index++) {
      const move = generator.pick(index, end);
      const score = this.scoreOf(move, ply, depth, alpha, beta);
      if (this.isStopped) return 0;
      if (score > best) {
        best = score;
        if (ply === 0) this.adopt(move, score);
      }
      if (score >= beta) {
        if (hasKiller && promotionOf(move) === 0 && !this.board.isCapture(move)) this.killers[ply] = move;
        return score;
      }
      if (score > alpha) alpha = score;
    }

    // Step 6. No move.
    if (!isQuiet && start === end) return inCheck ? this.rootPly + ply - MATE : 0;

    // Step 7.
    return best;
  }

  /** Step 5.1. It subtracts from zero to negate, since -0 would turn the engine's integers into floats. */
  private scoreOf(move: Move, ply: number, depth: number, alpha: number, beta: number): number {
    const { board, clocks } = this;
    const isReset = clocks[ply] < FIFTY_MOVES && (board.isCapture(move) || board.isPawnMove(move));
    clocks[ply + 1] = isReset ? 0 : clocks[ply] + 1;
    const undo = board.make(move);
    const score = 0 - this.visit(ply + 1, move, Math.max(depth - 1, 0), 0 - beta, 0 - alpha);
    board.unmake(move, undo);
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
