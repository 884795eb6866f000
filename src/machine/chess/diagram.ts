import { rankLetters } from './fen.ts';
import type { Position } from './position.ts';
import { FILES } from './squares.ts';

/** The board as nine lines of text, from White's side, with White in capitals. */
export function diagram({ board, turn }: Position): string {
  const ranks = rankLetters(board).map((letters, index) => `${8 - index}  ${[...letters].join(' ')}`);
  return [...ranks, `   ${FILES.join(' ')}   ${turn} to move`].join('\n');
}
