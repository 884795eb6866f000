/** The arithmetic of alpha-beta: what one node keeps, and how a score changes it. */
import { Bool, choose, mux, SInt, Struct, UInt, type Shape, type ValueOf } from '../../compiler/hdl/index.ts';
import { INFINITE_SCORE, MATE } from '../protocol/jobs.ts';
import { byKind, Score, type Kind } from './chess.ts';
import { Clock, FIFTY_MOVES, type Job } from './job.ts';
import { isEnPassant, Ply, type Move } from './moves.ts';

/** `best` in a node that has no score yet. */
export const NO_SCORE = -INFINITE_SCORE;

/** A static score that would end a node: beta, and perhaps a margin. The two may pass 16 bits. */
export const Bar = SInt(Score.width + 1);
export type Bar = SInt;

/** Of the next cycle's static score: that it is sure to reach the bar; and, too late for any logic but a probe, what it is. */
export const Forecast = Struct({ clearsBar: Bool, score: Score });
export type Forecast = ValueOf<typeof Forecast>;

export const MAX_MOVES_TRIED = 63;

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

/** A capture or a promotion, and only to a queen if it promotes. */
export function isForcing(move: Move): Bool {
  const takes = move.captured.isNot('none').or(isEnPassant(move));
  return move.promotion.is('queen').or(move.promotion.is('none').and(takes));
}

/** A king takes nothing that is defended, so it never has more to lose. */
const RANKS = { pawn: 0, knight: 1, bishop: 1, rook: 2, queen: 3, king: 0 };
const rankOf = (kind: Kind): UInt => byKind(kind, UInt(2), (piece) => RANKS[piece ?? 'pawn']);

/** The piece is worth more than what it takes. An empty square counts as a pawn. */
export function risksMaterial({ piece, captured }: Move): Bool {
  return rankOf(piece).gt(rankOf(captured));
}

export function rootFrame({ alpha, beta, clock, depth }: Job): FrameFields {
  return { alpha, beta, best: Score.of(NO_SCORE), clock, depth };
}

export function childFrame({ alpha, beta, clock, depth }: FrameFields, move: Move): FrameFields {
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
