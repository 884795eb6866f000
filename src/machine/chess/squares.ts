export const FILES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'] as const;
export const RANKS = ['1', '2', '3', '4', '5', '6', '7', '8'] as const;
export type SquareName = `${(typeof FILES)[number]}${(typeof RANKS)[number]}`;

/** A square's number is its place here: a1 is 0, h1 is 7, h8 is 63. */
export const SQUARE_NAMES: readonly SquareName[] = RANKS.flatMap((rank) =>
  FILES.map((file): SquareName => `${file}${rank}`),
);

export const SQUARES: readonly number[] = SQUARE_NAMES.map((_, square) => square);

export function squareNumber(name: SquareName): number {
  return SQUARE_NAMES.indexOf(name);
}

export function fileOf(square: number): number {
  return square & 7;
}

export function rankOf(square: number): number {
  return square >> 3;
}

/** The same square as the other side sees it: a1 for a8. */
export function flipRank(square: number): number {
  return square ^ 56;
}

/** Files to the east and ranks to the north. */
export type Offset = readonly [files: number, ranks: number];

/** The square at an offset, or null off the board. */
export function squareAt(square: number, [files, ranks]: Offset): number | null {
  const file = fileOf(square) + files;
  const rank = rankOf(square) + ranks;
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : null;
}

export const DIRECTIONS = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const STEPS: Readonly<Record<Direction, Offset>> = {
  n: [0, 1],
  ne: [1, 1],
  e: [1, 0],
  se: [1, -1],
  s: [0, -1],
  sw: [-1, -1],
  w: [-1, 0],
  nw: [-1, 1],
};

export const KNIGHT_JUMPS: readonly Offset[] = [
  [1, 2],
  [2, 1],
  [2, -1],
  [1, -2],
  [-1, -2],
  [-2, -1],
  [-2, 1],
  [-1, 2],
];

export function opposite(direction: Direction): Direction {
  return DIRECTIONS[(DIRECTIONS.indexOf(direction) + 4) % 8];
}

export function isDiagonal(direction: Direction): boolean {
  return direction.length === 2;
}
