/** What CHARM should answer, by chess.js. Only a private method of that library lists pseudo-legal moves. */
import { Chess } from 'chess.js';
import { formatFen } from '../../../src/machine/chess/fen.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import { SQUARE_NAMES } from '../../../src/machine/chess/squares.ts';
import type { QueryJob } from '../../../src/machine/protocol/jobs.ts';

const nameOf = (x88: number) => `${'abcdefgh'[x88 & 7]}${8 - (x88 >> 4)}`;

export function oracleOf(position: Position) {
  const moves = new Chess(formatFen(position))['_moves']({ legal: false }).map((move) => ({
    from: nameOf(move.from),
    to: nameOf(move.to),
    classes: [
      move.captured ? 'captures' : move.promotion ? 'promotions' : 'quiet',
      move.piece === 'p' ? 'pawns' : 'nobles',
    ],
  }));
  return ({ question, square, filter }: Pick<QueryJob, 'question' | 'square' | 'filter'>) => {
    const [given, sought] = question === 'targets' ? ['from', 'to'] : ['to', 'from'];
    const passed = moves.filter(
      (move) =>
        (square ?? move[given]) === move[given] && move.classes.every((name) => filter.includes(name)),
    );
    return SQUARE_NAMES.filter((name) => passed.some((move) => move[sought] === name));
  };
}
