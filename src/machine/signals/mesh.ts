/**
 * The wires between the squares of an array, and the two ways in which a square drives them. A side has one king, so its
 * moves need no wires: an array reads them off its file and rank.
 */
import {
  any,
  Bits,
  Bool,
  type ModuleBuilder,
  recordOf,
  Struct,
  type ValueOf,
} from '../../compiler/hdl/index.ts';
import { DIRECTIONS, isDiagonal, type Direction } from '../chess/squares.ts';
import type { Piece, Side } from './chess.ts';

/** Named by the way that they travel. Each is a port of its own, so that no tool sees a loop. */
export const Rays = Struct(recordOf(DIRECTIONS, () => Bool));
export const PawnWays = Struct({ north: Bool, south: Bool });
export type PawnWays = ValueOf<typeof PawnWays>;

/** What a square sends: `ray` and `push` to one neighbour each, the rest to every square that the piece reaches. */
export const Outgoing = Struct({ ray: Rays, knight: Bool, pawn: PawnWays, push: PawnWays });
export type Outgoing = ValueOf<typeof Outgoing>;

/** What a square receives, with one bit for each square that could have sent it. */
export const Incoming = Struct({
  ray: Rays,
  knights: Bits(8),
  pawns: Bits(4),
  push: PawnWays,
});
export type Incoming = ValueOf<typeof Incoming>;

/** How a square is seen from another: along a ray, or by a knight's move. */
export const Sight = Struct({ ray: Rays, knight: Bool });

/** A signal that travels the way this side's pawns do. */
export function forwards(side: Side, signal: Bool): PawnWays {
  return PawnWays.of({ north: signal.and(side.is('white')), south: signal.and(side.is('black')) });
}

/** A signal that travels against this side's pawns. */
export function backwards(side: Side, signal: Bool): PawnWays {
  const { north, south } = forwards(side, signal);
  return PawnWays.of({ north: south, south: north });
}

/** `own` pushes, and those that arrive while the square `passes` them on. */
export function pushes(own: PawnWays, incoming: Incoming, passes: Bool): PawnWays {
  return PawnWays.of(recordOf(['north', 'south'], (way) => own[way].or(incoming.push[way].and(passes))));
}

/** A ray starts where `starts` says, and goes on through an empty square. */
export function rays(
  incoming: Incoming,
  empty: Bool,
  starts: (direction: Direction) => Bool,
): Outgoing['ray'] {
  return Rays.of(
    recordOf(DIRECTIONS, (direction) => starts(direction).or(empty.and(incoming.ray[direction]))),
  );
}

export const DIAGONALS = DIRECTIONS.filter(isDiagonal);
export const STRAIGHTS = DIRECTIONS.filter((direction) => !isDiagonal(direction));

export function slidesAlong(piece: Piece, direction: Direction): Bool {
  return piece.kind.is(isDiagonal(direction) ? 'bishop' : 'rook', 'queen');
}

/** The rays that a piece starts, if it `sends` at all. */
export function slidesOf(m: ModuleBuilder, piece: Piece, sends: Bool): (direction: Direction) => Bool {
  const { slidesStraight, slidesDiagonally } = m.name({
    slidesStraight: sends.and(slidesAlong(piece, STRAIGHTS[0])),
    slidesDiagonally: sends.and(slidesAlong(piece, DIAGONALS[0])),
  });
  return (direction) => (isDiagonal(direction) ? slidesDiagonally : slidesStraight);
}

export function anyRay(incoming: Incoming, directions: readonly Direction[] = DIRECTIONS): Bool {
  return any(directions.map((direction) => incoming.ray[direction]));
}
