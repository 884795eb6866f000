/** Logic that each of the 64 squares has a copy of, and the sets of squares that it makes. */
import { Bits, lookup, mux, pack } from '../../compiler/hdl/index.ts';
import type { Bool, Like, ModuleBuilder, Shape, UInt, Value } from '../../compiler/hdl/index.ts';
import type { Gathered, Results } from '../../compiler/hdl/generate.ts';
import { SQUARES, type Offset } from '../chess/squares.ts';
import { SquareSet } from './chess.ts';

/** The square that a copy serves. */
export interface At {
  readonly square: UInt;
  readonly file: UInt;
  readonly rank: UInt;
  /** A signal as it arrives from the square one `step` back. Nothing comes from beyond the edge. */
  arriving(signal: Bool, step: Offset): Bool;
}

export function eachSquare<R extends Results>(
  m: ModuleBuilder,
  name: string,
  body: (at: At) => R,
): Gathered<R> {
  return m.grid(name, { rows: 8, columns: 8 }, (place) =>
    body({
      square: place.index,
      file: place.column,
      rank: place.row,
      arriving: (signal, [files, ranks]) => place.neighbour(signal, { rows: -ranks, columns: -files }),
    }),
  );
}

/** The squares where `member` holds, as the wire `name`. */
export function squaresWith(m: ModuleBuilder, name: string, member: (at: At) => Bool): SquareSet {
  return SquareSet.from(eachSquare(m, `${name}_at`, (at) => ({ [name]: member(at) }))[name]);
}

/** A set spelt out square by square, for one in which few squares have any logic. */
export function sparseSet(member: (square: number) => Bool): SquareSet {
  return SquareSet.from(pack(SQUARES.map(member)));
}

/** The squares that lie on one of `files` and on one of `ranks`. */
export function crossings(files: Bits, ranks: Bits): SquareSet {
  return SquareSet.from(pack(ranks.bits().map((isLit) => mux(isLit, files, 0))));
}

/** A constant that may differ from square to square. */
export function bySquare<V extends Value>(at: At, shape: Shape<V>, entry: (square: number) => Like<V>): V {
  const entries = SQUARES.map(entry);
  const isUniform = entries.every((each) => shape.encode(each) === shape.encode(entries[0]));
  return isUniform ? shape.of(entries[0]) : lookup(at.square, shape, entries);
}
