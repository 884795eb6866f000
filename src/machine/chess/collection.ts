/** The one reader of games and positions. The content, not the name, says what kind of file it is. */
import { quote } from '../../platform/wording/printable.ts';
import { type EpdLine, FEN_BOARD, parseEpd } from './epd.ts';
import { type TextLine, lineBatches, type Text } from './lines.ts';
import { NotationError, type ReadingListener, UnusableRecord } from './notationError.ts';
import { PgnReader } from './pgn.ts';
import type { Game } from './pgnGame.ts';
import {
  BLANK_OR_COMMENT,
  BLOCK_LINE,
  blockList,
  epdList,
  type PositionList,
  tableList,
} from './positionLists.ts';
import { looksLikeMove } from './san.ts';

export interface ListedPosition extends EpdLine {
  readonly line: number;
}

export type Entry = Game | ListedPosition;

interface Format {
  read(line: TextLine): readonly Entry[];
  end(): readonly Entry[];
}

/** So many lines of a title may stand before the first record. */
const MAX_TITLE_LINES = 20;
const STARTS_AS_PGN = /^(?:[[{]|\d+\s*[.…]|1\s)/;
const STARTS_AS_FEN = /^["'“‘]?\s*(?:\w+\/\w*\/|startpos\b)/i;

export const POSITION_LEFT_OUT = 'the position is left out';

function listFormat(list: PositionList, listener: ReadingListener): Format {
  const unlessUnusable = <Item>(line: number, read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      if (!(error instanceof UnusableRecord)) throw new NotationError(error.message, error.line ?? line);
      listener.skip(error.message, error.line ?? line, POSITION_LEFT_OUT);
      return [];
    }
  };
  const entriesOf = ({ number: line, text }: TextLine): ListedPosition[] =>
    unlessUnusable(line, () => [{ ...parseEpd(text, (message) => listener.warn(message, line)), line }]);
  return {
    read: (line) => unlessUnusable(line.number, () => list.read(line)).flatMap(entriesOf),
    end: () => list.end().flatMap(entriesOf),
  };
}

function listOf(line: TextLine): PositionList | null {
  if (STARTS_AS_FEN.test(line.text)) return epdList();
  return tableList(line) ?? (BLOCK_LINE.test(line.text) ? blockList() : null);
}

function formatOf(line: TextLine, listener: ReadingListener): Format | null {
  const list = /^[[{]/.test(line.text) ? null : listOf(line);
  if (list) return listFormat(list, listener);
  const [word] = line.text.split(/[\s,]/, 1);
  const isPgn = STARTS_AS_PGN.test(line.text) || looksLikeMove(word) || looksLikeMove(word.toLowerCase());
  return isPgn ? new PgnReader(listener) : null;
}

function unknownKind({ number, text }: TextLine): NotationError {
  const kinds = 'a FEN or EPD position nor the start of a PGN game or of a table with a FEN column';
  return new NotationError(`${quote(text)} is neither ${kinds}`, number);
}

/** Passes over a title, until a line shows the format. */
class AnyFormat implements Format {
  private format: Format | null = null;
  private readonly title: TextLine[] = [];

  constructor(private readonly listener: ReadingListener) {}

  read(line: TextLine): readonly Entry[] {
    return (this.format ??= this.choose(line))?.read(line) ?? [];
  }

  end(): readonly Entry[] {
    if (!this.format && this.title.length > 0) throw unknownKind(this.title[0]);
    return this.format?.end() ?? [];
  }

  private choose(line: TextLine): Format | null {
    const { title, listener } = this;
    if (BLANK_OR_COMMENT.test(line.text)) return null;
    const format = formatOf(line, listener);
    if (!format && FEN_BOARD.test(line.text)) throw unknownKind(line);
    if (!format && title.push(line) > MAX_TITLE_LINES) throw unknownKind(title[0]);
    if (format && title.length > 0)
      listener.warn(`${quote(title[0].text)} is passed over as a title`, title[0].number);
    return format;
  }
}

/**
 * The games or the positions of a PGN file, a list of openings, a FEN or EPD file, a perft suite or a table.
 * @throws NotationError with the line and the cause, for a FEN that cannot be read or a limit that is passed.
 */
export async function* readEntries(text: Text, listener: ReadingListener): AsyncGenerator<Entry> {
  const format = new AnyFormat(listener);
  for await (const lines of lineBatches(text)) {
    for (const line of lines) for (const entry of format.read(line)) yield entry;
  }
  yield* format.end();
}
