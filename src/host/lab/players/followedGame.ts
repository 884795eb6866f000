import { formatFen, START_POSITION } from '../../../machine/chess/fen.ts';
import { type GameLine, positionsOf } from '../../../machine/chess/game.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { formatUci, legalMoves } from '../../../machine/chess/rules.ts';
import { parseSan } from '../../../machine/chess/san.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { Forfeit } from './player.ts';

/** A player's own board, against which its engine's moves are read. It plays only the moves that are new. */
export class FollowedGame {
  private game: GameLine = { start: START_POSITION, moves: [] };
  private position: Position = START_POSITION;

  advanceTo({ start, moves }: GameLine): Position {
    const continues = start === this.game.start && this.game.moves.every((move, ply) => move === moves[ply]);
    const rest = continues
      ? { start: this.position, moves: moves.slice(this.game.moves.length) }
      : { start, moves };
    this.position = positionsOf(rest)[rest.moves.length];
    this.game = { start, moves: [...moves] };
    return this.position;
  }

  /**
   * The move that an engine named, in coordinates or SAN. Null is right only where there is no move.
   * @throws Forfeit
   */
  judge(text: string | null, engine: string): UciMove | null {
    try {
      if (text !== null) return formatUci(parseSan(this.position, text));
      if (legalMoves(this.position).length === 0) return null;
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
    }
    const given = text === null ? 'no move' : `the illegal move ${quote(text)}`;
    throw new Forfeit('illegalMove', `${engine} gave ${given} in ${formatFen(this.position)}.`);
  }
}
