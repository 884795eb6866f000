import { parseFen, rankLetters } from '../../../../machine/chess/fen.ts';
import { EMPTY, type PieceCode, pieceOfLetter } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { type SquareName, squareNumber } from '../../../../machine/chess/squares.ts';

/** The `edit` mode, with which a GUI that lacks `setboard` sets up a position. */
export class Editor {
  private readonly board: PieceCode[];
  private isBlack = false;

  constructor(private readonly before: Position) {
    this.board = [...before.board];
  }

  /** `#` clears the board, `c` changes the colour, `Pa4` places a man and `xa4` removes one. */
  apply(command: string): void {
    if (command === '#') this.board.fill(EMPTY);
    if (command === 'c') this.isBlack = !this.isBlack;
    if (!/^[PNBRQKx][a-h][1-8]$/.test(command)) return;
    const piece = pieceOfLetter(this.isBlack ? command[0].toLowerCase() : command[0]);
    this.board[squareNumber(command.slice(1) as SquareName)] = piece ?? EMPTY;
  }

  /**
   * A king and a rook on their first squares may castle.
   * @throws NotationError for an illegal position.
   */
  position(): Position {
    const placement = rankLetters(this.board).join('/').replaceAll('.', '1');
    return parseFen(`${placement} ${this.before.turn[0]} KQkq -`);
  }
}
