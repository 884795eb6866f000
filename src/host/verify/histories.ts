/** Invented pasts for a position, so that a search of it runs into repetitions. */
import { KIND_MASK, opponentOf, PAWN } from '../../machine/chess/pieces.ts';
import type { Position, UciMove } from '../../machine/chess/position.ts';
import type { Random } from '../../machine/chess/random.ts';
import { formatUci, isCapture, legalMoves, play, type Move } from '../../machine/chess/rules.ts';

const reversed = ({ from, to, promotion }: Move): Move => ({ from: to, to: from, promotion });

/** Up to `count` reversible moves away from the position, by the side that moved last and then in turn. */
function stepsBack(random: Random, position: Position, count: number): Move[] {
  const steps: Move[] = [];
  let now: Position = { ...position, turn: opponentOf(position.turn), castling: 0, enPassant: null };
  while (steps.length < count) {
    const before = now;
    const choices = legalMoves(before).filter(
      (move) => !isCapture(before, move) && (before.board[move.from] & KIND_MASK) !== PAWN,
    );
    if (choices.length === 0) break;
    steps.push(random.pick(choices));
    now = play(before, steps[steps.length - 1]);
  }
  return steps;
}

/**
 * Oldest first, as a job takes it. A few moves that the search can undo are followed by `rounds` in which both sides
 * go to and fro, so a position may be found only far back.
 */
export function randomHistory(random: Random, position: Position, rounds: number): UciMove[] {
  const away = stepsBack(random, position, 2);
  const round = away.length === 2 ? [...away, ...away.map(reversed)] : [];
  const backwards = [
    ...Array.from({ length: rounds }, () => round).flat(),
    ...stepsBack(random, position, 2 + random.below(3)),
  ];
  return backwards.map(reversed).map(formatUci).reverse();
}

/** The position with a clock that reaches back over the whole of a history, or just short of that. */
export function withClockFor(random: Random, position: Position, history: readonly UciMove[]): Position {
  return { ...position, halfmoveClock: Math.max(history.length + 1 - random.below(4), 0) };
}
