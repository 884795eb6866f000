/** The arithmetic of alpha-beta: what one node keeps, and how a score changes it. */
import { choose, mux, Struct, type Bool, type Shape, type UInt } from '../../compiler/hdl/index.ts';
import { INFINITE_SCORE, MATE } from '../protocol/jobs.ts';
import { Score } from './chess.ts';
import { Clock, FIFTY_MOVES, type Job } from './job.ts';
import { isEnPassant, Ply, type Move } from './moves.ts';

/** `best` in a node that has no score yet. */
export const NO_SCORE = -INFINITE_SCORE;

const fixedFields = { alpha: Score, beta: Score, best: Score, clock: Clock };

export type Frame = Struct<typeof fixedFields & { depth: Shape<UInt> }>;
export function Frame(stackPlies: number): Shape<Frame> {
  return Struct({ ...fixedFields, depth: Ply(stackPlies) });
}

export type FrameFields = Pick<Frame, 'alpha' | 'beta' | 'best' | 'clock' | 'depth'>;

export function isIrreversible(move: Move): Bool {
  return move.piece.is('pawn').or(move.captured.isNot('none'));
}

export function isQuietMove(move: Move): Bool {
  return move.captured.is('none').and(move.promotion.is('none')).unless(isEnPassant(move));
}

export function rootFrame({ alpha, beta, clock, depth }: Job): FrameFields {
  return { alpha, beta, best: Score.of(NO_SCORE), clock, depth };
}

export function childFrame({ alpha, beta, clock, depth }: Frame, move: Move): FrameFields {
  return {
    alpha: beta.neg(),
    beta: alpha.neg(),
    best: Score.of(NO_SCORE),
    clock: choose(Clock, [[isIrreversible(move).and(clock.ne(FIFTY_MOVES)), 0]], clock.add(1)),
    depth: mux(depth.eq(0), depth, depth.sub(1)),
  };
}

/** A side in check at the fiftieth move may yet be mated, so only its replies are drawn. */
export function isDrawn({ clock }: Frame, inCheck: Bool): Bool {
  return clock.eq(FIFTY_MOVES + 1).or(clock.eq(FIFTY_MOVES).unless(inCheck));
}

export function matedScore(rootPly: UInt, ply: UInt): Score {
  return rootPly.addWide(ply).extend(16).asSInt().add(-MATE);
}
