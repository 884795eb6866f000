/** Squares that the rules single out, and decoders from a square's number to the square. */
import {
  all,
  Bits,
  Bool,
  type BoolLike,
  lookup,
  type ModuleBuilder,
  mux,
  pack,
} from '../../compiler/hdl/index.ts';
import type { Colour } from '../chess/pieces.ts';
import type { Castling } from '../chess/position.ts';
import { rankOf, squareNumber, type SquareName } from '../chess/squares.ts';
import type { Square, SquareSet } from './chess.ts';
import { fileOfSquare, rankOfSquare, type FileOrRank } from './moves.ts';
import { crossings } from './squareSets.ts';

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

const LINES = Array.from({ length: 8 }, (_, line) => line);

/** Sixteen wires, one for each file and rank, and the squares where two that are `lit` cross. */
export function rectangle(
  m: ModuleBuilder,
  name: string,
  lit: (axis: Axis, line: number) => Bool,
): SquareSet {
  return crossing(m, name, (axis) => pack(LINES.map((line) => lit(axis, line))));
}

function crossing(m: ModuleBuilder, name: string, lines: (axis: Axis) => Bits): SquareSet {
  const [files, ranks] = [
    m.wire(`${name}_files`, lines(fileOfSquare)),
    m.wire(`${name}_ranks`, lines(rankOfSquare)),
  ];
  return m.wire(`${name}_squares`, crossings(files, ranks));
}

/** One square, by its number. */
export function decoder(m: ModuleBuilder, name: string, square: Square, enable: BoolLike = true): SquareSet {
  const first = Bits(LINES.length).of(1);
  // The enable may come late, so it is joined last.
  return crossing(m, name, (axis) => mux(axis === fileOfSquare || enable, first.shl(axis(square)), 0));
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

/** The squares next to one: a king's moves, read off its file and rank. */
export function neighbours(m: ModuleBuilder, name: string, centre: Square): SquareSet {
  const linesAt = (distances: readonly number[], from: number): number =>
    LINES.reduce((lines, line) => lines | (Number(distances.includes(Math.abs(from - line))) << line), 0);
  const atDistance = (part: string, files: readonly number[], ranks: readonly number[]): SquareSet =>
    crossing(m, `${name}_${part}`, (axis) =>
      lookup(
        axis(centre),
        Bits(8),
        LINES.map((from) => linesAt(axis === fileOfSquare ? files : ranks, from)),
      ),
    );
  return atDistance('across', [0, 1], [1]).or(atDistance('along', [1], [0]));
}
