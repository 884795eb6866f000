/** The games of a PGN file, or of a text file with one opening on each line. */
import { type Chunks, readLines } from '../../../machine/chess/lines.ts';
import { type Game, type LineWarningHandler, PgnReader } from '../../../machine/chess/pgn.ts';

/** Those in braces may span lines, and are left to the PGN reader. A `#` that touches a move is a mate. */
const COMMENT = /^(?:#|\/\/|%).*|(\{[^}]*\}?)|;.*|\s(?:#|\/\/).*/g;
const COORDINATES_IN_CAPITALS = /\b[A-H][1-8]-?[A-H][1-8][NBRQ]?\b/g;
const LATER_MOVE_NUMBER = /^(?:(?:[2-9]|\d{2,})[\s.…]|1\s*(?:\.\s*\.|…))/;

function asPgn(text: string, isInComment: boolean): string {
  if (isInComment) return asPgn(`{${text}`, false).slice(1);
  return text
    .replace(COMMENT, (_, inBraces?: string) => inBraces ?? '')
    .replaceAll(',', ' ')
    .replace(COORDINATES_IN_CAPITALS, (move) => move.toLowerCase());
}

/**
 * A line is a game of its own unless it starts with a later move's number. From the first tag on, or throughout
 * if `isPgn`, games run over lines as PGN has them.
 * @throws NotationError with the line and the cause, at the first bad move.
 */
export async function* readOpenings(
  chunks: Chunks,
  isPgn: boolean,
  onWarning?: LineWarningHandler,
): AsyncGenerator<Game> {
  const reader = new PgnReader(onWarning);
  let isInComment = false;
  for await (const line of readLines(chunks)) {
    const text: string = isPgn || line.text.startsWith('[') ? line.text : asPgn(line.text, isInComment);
    if (!isPgn && !isInComment && text !== '' && !LATER_MOVE_NUMBER.test(text)) {
      yield* reader.end();
      isPgn = text.startsWith('[');
    }
    yield* reader.read({ number: line.number, text });
    if (/[{}]/.test(text)) isInComment = text.lastIndexOf('{') > text.lastIndexOf('}');
  }
  yield* reader.end();
}
