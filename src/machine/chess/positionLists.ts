/** The ways in which files list positions. Each is turned into lines of EPD, so that one parser reads them all. */
import Papa from 'papaparse';
import { quote } from '../../platform/wording/printable.ts';
import { FEN_BOARD } from './epd.ts';
import { type TextLine, MAX_LINE_LENGTH } from './lines.ts';
import { NotationError, UnusableRecord } from './notationError.ts';

/** Give it each line, then call `end`. Both give the lines of EPD that they complete. */
export interface PositionList {
  read(line: TextLine): TextLine[];
  end(): TextLine[];
}

export const BLANK_OR_COMMENT = /^(?:$|[#%;]|\/\/)/;

export function epdList(): PositionList {
  return { read: (line) => (BLANK_OR_COMMENT.test(line.text) ? [] : [line]), end: () => [] };
}

function idOperation(id: string): string {
  return `; id "${id.replace(/["\\]/g, '\\$&')}"`;
}

export const BLOCK_LINE = /^(id|epd|perft)\s+(.*)/i;

/** A perft suite in blocks: an `id` line if it has a name, an `epd` line, and a `perft DEPTH LEAVES` for each count. */
export function blockList(): PositionList {
  let id = '';
  let open: TextLine | null = null;
  const end = (): TextLine[] => {
    const finished = open ? [open] : [];
    open = null;
    return finished;
  };
  const read = ({ number, text }: TextLine): TextLine[] => {
    if (BLANK_OR_COMMENT.test(text)) return [];
    const [, keyword = '', rest = ''] = BLOCK_LINE.exec(text) ?? [];
    if (/^perft$/i.test(keyword) && open) {
      open = { ...open, text: `${open.text}; D${rest}` };
      return [];
    }
    if (!/^(id|epd)$/i.test(keyword))
      throw new NotationError(
        `${quote(text)} is not an "id" line, an "epd" line or a "perft" line after one`,
        number,
      );
    const finished = end();
    if (/^id$/i.test(keyword)) id = idOperation(rest);
    else [open, id] = [{ number, text: rest + id }, ''];
    return finished;
  };
  return { read, end };
}

const DELIMITERS = [',', '\t', ';', '|'];
const TITLES = {
  position: /^(fen|epd|fen[ _]?string)$/i,
  id: /^((puzzle[ _]?)?id|name)$/i,
  score: /^(score|eval|evaluation)$/i,
  result: /^(result|outcome|wdl)$/i,
  operation: /^(bm|am|dm|ce|c9|d\d+)$/i,
};
const POSITION_CELL = new RegExp(String.raw`^${FEN_BOARD.source}\s`, 'i');

/** Null if a quoted cell goes on in the next line. */
function cellsOf(text: string, delimiter: string): string[] | null {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\r' });
  return errors.some(({ code }) => code === 'MissingQuotes') ? null : data[0].map((cell) => cell.trim());
}

function rowAsEpd(titles: readonly string[], cells: readonly string[]): string {
  const cell = (title: RegExp): string => cells[titles.findIndex((each) => title.test(each))] ?? '';
  const [position, id, score, result] = [TITLES.position, TITLES.id, TITLES.score, TITLES.result].map(cell);
  const operations = titles.map((title, at) =>
    TITLES.operation.test(title) && cells[at] ? `; ${title} ${cells[at]}` : '',
  );
  const labels = score ? ` | ${score} | ${result || '*'}` : result && ` [${result}]`;
  return position + labels + (id && idOperation(id)) + operations.join('');
}

function table(titles: readonly string[], delimiter: string): PositionList {
  const column = titles.findIndex((title) => TITLES.position.test(title));
  let open: TextLine | null = null;
  const refuseOpen = ({ number }: TextLine): never => {
    throw new NotationError('a quotation mark is never closed', number);
  };
  const read = (line: TextLine): TextLine[] => {
    if (!open && !line.text.startsWith(delimiter) && BLANK_OR_COMMENT.test(line.text)) return [];
    const row = open ? { ...open, text: `${open.text} ${line.text}` } : line;
    const cells = open && !line.text.includes('"') ? null : cellsOf((row.indent ?? '') + row.text, delimiter);
    open = cells ? null : row;
    if (row.text.length > MAX_LINE_LENGTH) refuseOpen(row);
    if (!cells?.some(Boolean) || TITLES.position.test(cells[column])) return [];
    if (!cells[column]) throw new UnusableRecord('the row has no position', row.number);
    return [{ ...row, text: rowAsEpd(titles, cells) }];
  };
  return { read, end: () => (open ? refuseOpen(open) : []) };
}

/** The table that starts with this line: its titles, or else a row with a position in a later column. */
export function tableList({ indent = '', text }: TextLine): PositionList | null {
  for (const delimiter of DELIMITERS) {
    const cells = cellsOf(indent + text, delimiter) ?? [];
    if (cells.some((cell) => TITLES.position.test(cell))) return table(cells, delimiter);
    const column = cells.findIndex((cell) => POSITION_CELL.test(cell));
    if (column > 0) return table([...Array<string>(column).fill(''), 'FEN'], delimiter);
  }
  return null;
}
