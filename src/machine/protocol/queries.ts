/** The questions that a chess array answers, and their bytes. docs/learn/cheops.md defines the answers. */

/** A move passes a filter that has both its kind, one of the first three, and its piece, one of the last two. */
export const MOVE_CLASSES = ['captures', 'quiet', 'promotions', 'pawns', 'nobles'] as const;
export type MoveClass = (typeof MOVE_CLASSES)[number];

export const QUESTIONS = ['attackers', 'targets'] as const;
export type Question = (typeof QUESTIONS)[number];

/** In place of a square's number: all of them at once. */
export const WHOLE_BOARD = 64;

/** Set in a query's mode, above the filter, to ask for targets. */
export const TARGETS_MODE = 0x80;

/** Added to each square of an answer, since a zero ends the list. */
export const LISTED_SQUARE = 64;

/** A class is the bit `1 << index`. */
export function filterOf(...classes: readonly MoveClass[]): number {
  return classes.reduce((bits, name) => bits | (1 << MOVE_CLASSES.indexOf(name)), 0);
}
