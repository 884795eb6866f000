/** The line under search: it moves the board, and keeps each ply's clock and, if the design needs it, its key. */
import * as job from '../parts/job.ts';
import type { SearchOptions } from '../parts/searchOptions.ts';
import type { SearchJob } from '../protocol/jobs.ts';
import type { Board, Undo } from './board.ts';
import type { Move } from './move.ts';
import { Trail } from './trail.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { FIFTY_MOVES } = job;

export class Line {
  readonly trail: Trail;
  private readonly clocks: Int32Array;
  private readonly hasKeys: boolean;
  private readonly seesRepetition: boolean;

  constructor(
    { stackPlies, repetition = false, table }: SearchOptions & job.Sizes,
    private readonly board: Board,
  ) {
    this.trail = new Trail(board, stackPlies);
    this.clocks = new Int32Array(stackPlies);
    this.hasKeys = repetition || Boolean(table);
    this.seesRepetition = repetition;
  }

  /** The board must hold the job's position. */
  begin({ position, history }: SearchJob): void {
    this.clocks[0] = Math.min(position.halfmoveClock, FIFTY_MOVES - 1);
    if (this.hasKeys) this.trail.begin(history ?? [], this.clocks[0]);
  }

  make(ply: number, move: Move): Undo {
    const { board, clocks, trail } = this;
    const isReset = clocks[ply] < FIFTY_MOVES && (board.isCapture(move) || board.isPawnMove(move));
    const clock = (clocks[ply + 1] = isReset ? 0 : clocks[ply] + 1);
    const undo = board.make(move);
    if (this.hasKeys) trail.advance(ply, clock > 0);
    return undo;
  }

  pass(ply: number): Undo {
    const { board, clocks } = this;
    clocks[ply + 1] = clocks[ply] + 1;
    const undo = board.pass();
    if (this.hasKeys) this.trail.advance(ply, false);
    return undo;
  }

  isDrawn(ply: number, inCheck: boolean): boolean {
    const clock = this.clocks[ply];
    if (clock > FIFTY_MOVES || (clock === FIFTY_MOVES && !inCheck)) return true;
    return this.seesRepetition && ply > 0 && this.trail.repeats(ply);
  }

  /** The fifty-move rule may end a line of this many plies. */
  nearsFiftyMoves(ply: number, depth: number): boolean {
    return this.clocks[ply] + depth >= FIFTY_MOVES;
  }
}
