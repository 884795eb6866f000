/** The positions of a FEN, EPD or PGN file. The first line that says anything decides which it is. */
import { type EpdRecord, parseEpd } from './epd.ts';
import { type Chunks, type Line, readLines } from './lines.ts';
import { atLine, NotationError, quote } from './notationError.ts';
import { type Game, type LineWarningHandler, PgnReader } from './pgn.ts';
import { looksLikeMove } from './san.ts';

/** A position with where it came from. One that was typed or generated has no file and no line. */
export interface PositionRecord extends EpdRecord {
  readonly file?: string;
  readonly line?: number;
}

interface Format {
  read(line: Line): Iterable<PositionRecord>;
  end(): Iterable<PositionRecord>;
}

function isBlankOrComment({ text }: Line): boolean {
  return text === '' || text.startsWith('#');
}

function epdFormat(onWarning?: LineWarningHandler): Format {
  return {
    *read(line) {
      if (isBlankOrComment(line)) return;
      const { number, text } = line;
      yield {
        ...atLine(number, () => parseEpd(text, (message) => onWarning?.(message, number))),
        line: number,
      };
    },
    end: () => [],
  };
}

function* positionsOfGame(game: Game, gameNumber: number): Generator<PositionRecord> {
  let before = game.start;
  yield { position: before, line: game.line, id: `game ${gameNumber}, start` };
  for (const { position, line, text } of game.plies) {
    const moveNumber = `${before.fullmoveNumber}${before.turn === 'white' ? '.' : '...'}`;
    yield { position, line, id: `game ${gameNumber}, after ${moveNumber}${text}` };
    before = position;
  }
}

function pgnFormat(onWarning?: LineWarningHandler): Format {
  const reader = new PgnReader(onWarning);
  let count = 0;
  function* positionsOf(games: Iterable<Game>): Generator<PositionRecord> {
    for (const game of games) yield* positionsOfGame(game, ++count);
  }
  return { read: (line) => positionsOf(reader.read(line)), end: () => positionsOf(reader.end()) };
}

function formatOf({ number, text }: Line, onWarning?: LineWarningHandler): Format {
  const [word] = text.split(/\s/, 1);
  if (/^([[{;%]|\d+\s*[.…]|1\s)/.test(text) || looksLikeMove(word)) return pgnFormat(onWarning);
  if (word.includes('/') || /^["']\s*\w+\//.test(text)) return epdFormat(onWarning);
  throw new NotationError(
    `${quote(text)} is neither a FEN or EPD position nor the start of a PGN game`,
    number,
  );
}

/**
 * A game gives its first position and the one after each move of its main line.
 * @throws NotationError with the line and the cause, at the first bad record.
 */
export async function* readRecords(
  chunks: Chunks,
  onWarning?: LineWarningHandler,
): AsyncGenerator<PositionRecord> {
  let format: Format | undefined;
  for await (const line of readLines(chunks)) {
    if (!format && isBlankOrComment(line)) continue;
    format ??= formatOf(line, onWarning);
    yield* format.read(line);
  }
  if (format) yield* format.end();
}
