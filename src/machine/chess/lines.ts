/** Bytes to lines of text, whatever program saved them, holding one chunk and one line at a time. */
import { NotationError } from './notationError.ts';

export interface Line {
  /** From 1. */
  readonly number: number;
  /** Without blanks, NULs, Ctrl-Zs or byte-order marks at either end. */
  readonly text: string;
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Eight times the longest possible game written on one line. */
export const MAX_LINE_BYTES = 1_000_000;

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SIGNATURE_BYTES = 4;
const UNREADABLE_SIGNATURES = [
  { bytes: [0x1f, 0x8b], advice: 'is compressed with gzip: unpack it first' },
  { bytes: [0x50, 0x4b, 0x03, 0x04], advice: 'is a zip archive: unpack it first' },
  { bytes: [0x28, 0xb5, 0x2f, 0xfd], advice: 'is compressed with zstd: unpack it first' },
  { bytes: [0x42, 0x5a, 0x68], advice: 'is compressed with bzip2: unpack it first' },
  { bytes: [0xff, 0xfe, 0x00, 0x00], advice: 'is in UTF-32: save it as UTF-8' },
  { bytes: [0x00, 0x00, 0xfe, 0xff], advice: 'is in UTF-32: save it as UTF-8' },
];

function join(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Chooses by the first bytes. Chess notation starts in ASCII, so UTF-16 shows even without its mark. */
function transcoderFor(head: Uint8Array): (chunk: Uint8Array) => Uint8Array {
  const unreadable = UNREADABLE_SIGNATURES.find(({ bytes }) => bytes.every((byte, at) => head[at] === byte));
  if (unreadable) throw new NotationError(`the file ${unreadable.advice}`, 1);
  const isUtf16 = (low: number, high: number): boolean =>
    (head[low] === 0xff && head[high] === 0xfe) ||
    (head[low] !== 0 && head[high] === 0 && head[high + 2] === 0);
  if (!isUtf16(0, 1) && !isUtf16(1, 0)) return (chunk) => chunk;
  const decoder = new TextDecoder(isUtf16(0, 1) ? 'utf-16le' : 'utf-16be');
  const encoder = new TextEncoder();
  return (chunk) => encoder.encode(decoder.decode(chunk, { stream: true }));
}

async function* withoutUtf16(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let head: Uint8Array = new Uint8Array();
  let transcode: ((chunk: Uint8Array) => Uint8Array) | undefined;
  for await (const chunk of chunks) {
    if (transcode) {
      yield transcode(chunk);
      continue;
    }
    head = join([head, chunk]);
    if (head.length < SIGNATURE_BYTES) continue;
    transcode = transcoderFor(head);
    yield transcode(head);
  }
  if (!transcode) yield transcoderFor(head)(head);
}

const utf8 = new TextDecoder('utf-8', { fatal: true });
const latin1 = new TextDecoder('latin1');

/** Line by line, since files that were joined together mix the two. */
function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    return latin1.decode(bytes);
  }
}

function trim(text: string): string {
  const isPadding = (at: number): boolean => '\0\x1a'.includes(text[at]) || /\s/.test(text[at]);
  let start = 0;
  let end = text.length;
  while (start < end && isPadding(start)) start++;
  while (end > start && isPadding(end - 1)) end--;
  return text.slice(start, end);
}

class LineSplitter {
  private parts: Uint8Array[] = [];
  private length = 0;
  private number = 1;
  private previous = 0;

  *split(chunk: Uint8Array): Generator<Line> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      const endsPair = byte === LINE_FEED && this.previous === CARRIAGE_RETURN;
      this.previous = byte;
      if (byte !== LINE_FEED && byte !== CARRIAGE_RETURN) continue;
      this.keep(chunk.subarray(start, at));
      start = at + 1;
      if (!endsPair) yield this.finishLine();
    }
    this.keep(chunk.subarray(start));
  }

  finishLine(): Line {
    const text = trim(decode(join(this.parts)));
    this.parts = [];
    this.length = 0;
    return { number: this.number++, text };
  }

  private keep(part: Uint8Array): void {
    this.parts.push(part);
    this.length += part.length;
    if (this.length > MAX_LINE_BYTES) {
      throw new NotationError(`the line is longer than the limit of ${MAX_LINE_BYTES} bytes`, this.number);
    }
  }
}

/** Takes UTF-8, UTF-16 and Latin-1, with lines that end in LF, CRLF or CR. */
export async function* readLines(chunks: Chunks): AsyncGenerator<Line> {
  const splitter = new LineSplitter();
  for await (const chunk of withoutUtf16(chunks)) yield* splitter.split(chunk);
  yield splitter.finishLine();
}
