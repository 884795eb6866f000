/** Text to numbered lines, holding one piece of it at a time. */
import { NotationError } from './notationError.ts';

export interface TextLine {
  /** From 1. */
  readonly number: number;
  /** Without NULs or Ctrl-Zs, and without blanks or byte-order marks at either end. */
  readonly text: string;
  /** The tabs that it started with, which in a table are empty cells. */
  readonly indent?: string;
}

/** A text in pieces, which may end anywhere. */
export type Text = AsyncIterable<string> | Iterable<string>;

/** Eight times the longest possible game written on one line. */
export const MAX_LINE_LENGTH = 1_000_000;

const LINE_END = /\r\n?|\n/;
// eslint-disable-next-line no-control-regex -- Old programs pad their lines and files with these.
const PADDING = /[\0\x1a]/g;

function lineOf(number: number, text: string): TextLine {
  return { number, text: text.trim(), indent: /^\t+/.exec(text)?.[0] };
}

/** Takes lines that end in LF, CRLF or CR, and gives those of each piece together. */
export async function* lineBatches(text: Text): AsyncGenerator<TextLine[]> {
  let [unfinished, number, endsInReturn] = ['', 0, false];
  for await (const padded of text) {
    const piece = padded.replace(PADDING, '');
    if (piece === '') continue;
    const parts = (endsInReturn ? piece.replace(/^\n/, '') : piece).split(LINE_END);
    endsInReturn = piece.endsWith('\r');
    parts[0] = unfinished + parts[0];
    const tooLong = parts.findIndex(({ length }) => length > MAX_LINE_LENGTH);
    if (tooLong >= 0) {
      const cause = `the line is longer than the limit of ${MAX_LINE_LENGTH} characters`;
      throw new NotationError(cause, number + tooLong + 1);
    }
    unfinished = parts.pop() ?? '';
    yield parts.map((part) => lineOf(++number, part));
  }
  yield [lineOf(number + 1, unfinished)];
}
