/** How the search's options make a generator depart from one move after another. */
import { Bool, Struct, type ValueOf } from '../../compiler/hdl/index.ts';
import { squareNumber } from '../chess/squares.ts';
import { Move } from './moves.ts';

export const Steering = Struct({
  /** With `make`: the null move is made in place of the offer. */
  pass: Bool,
  /** With `make`: the same move is on offer again after the unmake. */
  keep: Bool,
  /** Drops the offer unmade. */
  skip: Bool,
  /** Starts this node's moves again. */
  rewind: Bool,
  /** The search would skip a piece's capture of a defended pawn, so none need be offered. */
  shunsDefendedPawns: Bool,
});
export type Steering = ValueOf<typeof Steering>;

/** A move that stands in for the offer, to be made a second time. */
export const ReplayedMove = Struct({ valid: Bool, move: Move });
export type ReplayedMove = ValueOf<typeof ReplayedMove>;

/** No piece moves, on a square that no castling right depends on. */
const NOWHERE = squareNumber('b1');
export const NULL_MOVE = Move.of({
  from: NOWHERE,
  to: NOWHERE,
  promotion: 'none',
  piece: 'none',
  captured: 'none',
});
