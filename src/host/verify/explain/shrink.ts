/** Makes a failing case smaller, one step at a time, for as long as it goes on failing. */
import { EMPTY, KIND_MASK, KING } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { CASTLING_SQUARES, pawnStep } from '../../../machine/chess/rules.ts';
import { squareNumber, SQUARES } from '../../../machine/chess/squares.ts';
import type { Check } from '../checks.ts';
import type { Difference } from '../failure.ts';
import type { Stress } from '../randomCases.ts';

/** One check of one position, with all that is needed to run it again. */
export interface Trial {
  readonly position: Position;
  readonly check: Check;
  readonly depth: number;
  readonly stress: Omit<Stress, 'depth'>;
  /** Whether the core's ports stall. */
  readonly stalls: boolean;
}

export interface FailedTrial {
  readonly trial: Trial;
  readonly differences: readonly Difference[];
}

/** Gives no difference for a trial that passes, or that cannot be run. */
export type Attempt = (trial: Trial) => Promise<readonly Difference[]>;

function without(position: Position, square: number): Position {
  const { board, turn, castling, enPassant } = position;
  const lost = CASTLING_SQUARES.findIndex(({ rook }) => rook === square);
  const hasJustPassed = enPassant !== null && squareNumber(enPassant) - pawnStep(turn) === square;
  return {
    ...position,
    board: board.with(square, EMPTY),
    castling: lost < 0 ? castling : castling & ~(1 << lost),
    enPassant: hasJustPassed ? null : enPassant,
  };
}

/** Each gives a simpler trial, or null if it has nothing to take away. */
type Simplification = (trial: Trial) => Trial | null;

const STRESSES = ['abortAfterCycles', 'resetAfterCycles', 'window', 'rootPly', 'history'] as const;

function inPosition(change: (position: Position) => Position | null): Simplification {
  return (trial) => {
    const position = change(trial.position);
    return position && { ...trial, position };
  };
}

const SIMPLIFICATIONS: readonly Simplification[] = [
  ...STRESSES.map(
    (key): Simplification =>
      (trial) =>
        trial.stress[key] === undefined ? null : { ...trial, stress: { ...trial.stress, [key]: undefined } },
  ),
  (trial) => (trial.check === 'search' && trial.depth > 0 ? { ...trial, depth: trial.depth >> 1 } : null),
  ...SQUARES.map((square) =>
    inPosition((position) =>
      [EMPTY, KING].includes(position.board[square] & KIND_MASK) ? null : without(position, square),
    ),
  ),
  inPosition((position) => (position.castling === 0 ? null : { ...position, castling: 0 })),
  inPosition((position) => (position.enPassant === null ? null : { ...position, enPassant: null })),
  inPosition((position) => (position.halfmoveClock === 0 ? null : { ...position, halfmoveClock: 0 })),
];

export async function firstFailing(trials: readonly Trial[], attempt: Attempt): Promise<FailedTrial | null> {
  for (const trial of trials) {
    const differences = await attempt(trial);
    if (differences.length > 0) return { trial, differences };
  }
  return null;
}

/** Ends when no single step leaves it failing. */
export async function shrink(failed: FailedTrial, attempt: Attempt): Promise<FailedTrial> {
  let smallest = failed;
  for (const simplify of SIMPLIFICATIONS) {
    const trial = simplify(smallest.trial);
    smallest = (trial && (await firstFailing([trial], attempt))) ?? smallest;
  }
  return smallest === failed ? failed : shrink(smallest, attempt);
}
