/** Squares that the rules single out, and decoders from a square's number to the square. */
import { all, Bool, lookup, pack, type BoolLike, type ModuleBuilder } from '../../compiler/hdl/index.ts';
import type { Colour } from '../chess/pieces.ts';
import type { Castling } from '../chess/position.ts';
import { fileOf, FILES, rankOf, RANKS, squareNumber, type SquareName } from '../chess/squares.ts';
import type { Square } from './chess.ts';
import { fileOfSquare, rankOfSquare, type FileOrRank } from './moves.ts';

export interface CastlingSquares {
  readonly colour: Colour;
  readonly king: number;
  /** The king passes over it and the rook lands on it. */
  readonly transit: number;
  readonly target: number;
  readonly rook: number;
  /** Those between king and rook. */
  readonly path: readonly number[];
}

function castling(colour: Colour, ...row: readonly SquareName[]): CastlingSquares {
  const squares = row.map(squareNumber);
  const [king, transit, target] = squares;
  return { colour, king, transit, target, rook: squares[squares.length - 1], path: squares.slice(1, -1) };
}

export const CASTLING_SQUARES: Readonly<Record<Castling, CastlingSquares>> = {
  whiteShort: castling('white', 'e1', 'f1', 'g1', 'h1'),
  whiteLong: castling('white', 'e1', 'd1', 'c1', 'b1', 'a1'),
  blackShort: castling('black', 'e8', 'f8', 'g8', 'h8'),
  blackLong: castling('black', 'e8', 'd8', 'c8', 'b8', 'a8'),
};

/** The rank as this side counts it, from 1 to 8. */
export function ownRank(colour: Colour, square: number): number {
  return colour === 'white' ? rankOf(square) + 1 : 8 - rankOf(square);
}

export type Axis = (square: Square) => FileOrRank;
export type Selection = (square: number) => Bool;

/** Sixteen wires, one for each file and rank; a square is selected where two that are `lit` cross. */
export function rectangle(
  m: ModuleBuilder,
  name: string,
  lit: (axis: Axis, line: number) => Bool,
): Selection {
  const files = FILES.map((file, line) => m.wire(`${name}_file_${file}`, lit(fileOfSquare, line)));
  const ranks = RANKS.map((rank, line) => m.wire(`${name}_rank_${rank}`, lit(rankOfSquare, line)));
  return (square) => files[fileOf(square)].and(ranks[rankOf(square)]);
}

/** Selects one square by its number. */
export function decoder(m: ModuleBuilder, name: string, square: Square, enable: BoolLike = true): Selection {
  return rectangle(m, name, (axis, line) =>
    axis(square)
      .eq(line)
      .and(axis === fileOfSquare || enable),
  );
}

/** A table over a file or rank, which keeps such small comparisons off the carry chains. */
export function lineWhere(line: FileOrRank, test: (line: number) => boolean): Bool {
  return lookup(
    line,
    Bool,
    Array.from({ length: 8 }, (_, index) => test(index)),
  );
}

export function linesWhere(a: FileOrRank, b: FileOrRank, test: (a: number, b: number) => boolean): Bool {
  return lookup(
    pack([a, b]),
    Bool,
    Array.from({ length: 64 }, (_, both) => test(both & 7, both >> 3)),
  );
}

export function isNear(a: Square, b: Square): Bool {
  return all(
    [fileOfSquare, rankOfSquare].map((axis) => linesWhere(axis(a), axis(b), (x, y) => Math.abs(x - y) <= 1)),
  );
}

/** Selects the squares next to one: a king's moves, read off its file and rank. */
export function neighbours(m: ModuleBuilder, name: string, centre: Square): Selection {
  const atDistance = (part: string, files: readonly number[], ranks: readonly number[]): Selection =>
    rectangle(m, `${name}_${part}`, (axis, line) =>
      lineWhere(axis(centre), (at) => (axis === fileOfSquare ? files : ranks).includes(Math.abs(at - line))),
    );
  const [acrossRanks, alongRank] = [atDistance('across', [0, 1], [1]), atDistance('along', [1], [0])];
  return (square) => acrossRanks(square).or(alongRank(square));
}
