/** A game against the circuit: its moves so far, and whether it is over. */
import { parseFen } from '../../../machine/chess/fen.ts';
import { type Ending, endingOf } from '../../../machine/chess/game.ts';
import { opponentOf } from '../../../machine/chess/pieces.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { findUciMove, play } from '../../../machine/chess/rules.ts';
import { formatSan } from '../../../machine/chess/san.ts';
import { capitalised } from '../words.ts';

export interface Game {
  /** The first, and one more for each move. */
  readonly positions: readonly Position[];
  readonly position: Position;
  readonly moves: readonly UciMove[];
  /** As a score sheet has them: `1. e4`, `e5`. */
  readonly sheet: readonly string[];
  readonly result: string | null;
}

const DRAWS: Readonly<Record<Exclude<Ending, 'checkmate'>, string>> = {
  stalemate: 'Draw by stalemate.',
  'fifty moves': 'Draw by the fifty-move rule.',
  repetition: 'Draw by repetition.',
  'insufficient material': 'Draw: neither side can mate.',
};

function resultOf(positions: readonly Position[], { turn }: Position): string | null {
  const ending = endingOf(positions);
  return ending === 'checkmate'
    ? `Checkmate: ${capitalised(opponentOf(turn))} wins.`
    : ending && DRAWS[ending];
}

/** The game ends before the first move that is not legal. */
export function gameOf(fen: string, moveList: string): Game {
  let position = parseFen(fen);
  const positions = [position];
  const moves: UciMove[] = [];
  const sheet: string[] = [];
  for (const text of moveList.split(' ')) {
    const move = findUciMove(position, text);
    if (move === null) break;
    const blacks = moves.length === 0 ? `${position.fullmoveNumber}… ` : '';
    const number = position.turn === 'white' ? `${position.fullmoveNumber}. ` : blacks;
    sheet.push(number + formatSan(position, move));
    moves.push(text);
    position = play(position, move);
    positions.push(position);
  }
  return { positions, position, moves, sheet, result: resultOf(positions, position) };
}
