/**
 * Tables of square sets. Entry `n` of a table is the two words at `2n` (ranks 1 to 4) and `2n + 1`.
 *
 * A slider's reach is looked up line by line: one multiplication gathers a line's six inner squares into an
 * index. That needs no magic numbers, and the table is small enough to stay in the processor's cache.
 */
import {
  DIRECTIONS,
  KNIGHT_JUMPS,
  opposite,
  squareAt,
  SQUARES,
  STEPS,
  type Direction,
  type Offset,
} from '../chess/squares.ts';

function include(table: Int32Array, entry: number, squares: readonly number[]): void {
  for (const square of squares) table[2 * entry + (square >> 5)] |= 1 << square;
}

function bySquare(members: (square: number) => number[]): Int32Array {
  const table = new Int32Array(2 * 64);
  for (const square of SQUARES) include(table, square, members(square));
  return table;
}

function leaps(offsets: readonly Offset[]): Int32Array {
  return bySquare((square) => offsets.flatMap((offset) => squareAt(square, offset) ?? []));
}

function ray(from: number, direction: Direction): number[] {
  const next = squareAt(from, STEPS[direction]);
  return next === null ? [] : [next, ...ray(next, direction)];
}

function rays(...directions: Direction[]): Int32Array {
  return bySquare((square) => directions.flatMap((direction) => ray(square, direction)));
}

export const KNIGHT_REACH = leaps(KNIGHT_JUMPS);
export const KING_REACH = leaps(Object.values(STEPS));
/** By side. */
export const PAWN_REACH = [leaps([STEPS.nw, STEPS.ne]), leaps([STEPS.sw, STEPS.se])];

/** On an empty board. */
export const ROOK_RAYS = rays('n', 'e', 's', 'w');
export const BISHOP_RAYS = rays('ne', 'se', 'sw', 'nw');

/** By `64 * a + b`, for two squares in line: the squares strictly between them, and their whole line. */
export const BETWEEN = new Int32Array(2 * 64 * 64);
export const LINE = new Int32Array(2 * 64 * 64);

for (const from of SQUARES) {
  for (const direction of DIRECTIONS) {
    const path = ray(from, direction);
    const line = [from, ...path, ...ray(from, opposite(direction))];
    path.forEach((to, steps) => {
      include(BETWEEN, 64 * from + to, path.slice(0, steps));
      include(LINE, 64 * from + to, line);
    });
  }
}

/** By `64 * square + blockers`, where the blockers are the line's ranks 2 to 7, or else its files b to g. */
function reachAlong(direction: Direction): Int32Array {
  const table = new Int32Array(2 * 64 * 64);
  const placeShift = direction === 'n' ? 3 : 0;
  for (const from of SQUARES) {
    for (const path of [ray(from, direction), ray(from, opposite(direction))]) {
      for (let blockers = 0; blockers < 64; blockers++) {
        for (const to of path) {
          table[2 * (64 * from + blockers) + (to >> 5)] |= 1 << to;
          if (((blockers << 1) >> ((to >> placeShift) & 7)) & 1) break;
        }
      }
    }
  }
  return table;
}

/** What a slider reaches along each kind of line, at the entry that the functions below give. */
export const FILE_REACH = reachAlong('n');
export const RANK_REACH = reachAlong('e');
export const RISING_REACH = reachAlong('ne');
export const FALLING_REACH = reachAlong('se');
const RISING = rays('ne', 'sw');
const FALLING = rays('se', 'nw');

const A_FILE = 0x01010101;
/** Moves bits 0, 8, 16, 24, 4, 12, 20 and 28 into the top byte, in that order. */
const GATHER_FILE = 0x01020408;

/** Each of these gives the index of an entry's first word, from the two words of occupied squares. */
export function onFile(square: number, low: number, high: number): number {
  const file = square & 7;
  const blockers = ((low >>> file) & A_FILE) | (((high >>> file) & A_FILE) << 4);
  return (square << 7) | ((Math.imul(blockers, GATHER_FILE) >>> 24) & 0x7e);
}

export function onRank(square: number, low: number, high: number): number {
  const isHigh = (square << 26) >> 31;
  return (square << 7) | ((((low & ~isHigh) | (high & isHigh)) >>> (square & 24)) & 0x7e);
}

/** A diagonal has one square on each file, so its ranks can be summed into a byte. */
export function onRising(square: number, low: number, high: number): number {
  const blockers = (low & RISING[square << 1]) | (high & RISING[(square << 1) | 1]);
  return (square << 7) | ((Math.imul(blockers, A_FILE) >>> 24) & 0x7e);
}

export function onFalling(square: number, low: number, high: number): number {
  const blockers = (low & FALLING[square << 1]) | (high & FALLING[(square << 1) | 1]);
  return (square << 7) | ((Math.imul(blockers, A_FILE) >>> 24) & 0x7e);
}
