/** Reads a Polyglot book where it lies: a look-up is a binary search of the file. */
import { readSync } from 'node:fs';
import { type FileHandle, open, stat } from 'node:fs/promises';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { formatUci } from '../../../machine/chess/rules.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { decodeMove, type Entry, ENTRY_BYTES, keyOf, readEntry } from './format.ts';

export interface BookMove {
  readonly move: UciMove;
  /** Above 0: a move of weight 0 is one never to play, and is left out. */
  readonly weight: number;
}

export interface Book {
  /** The book's legal moves, the heaviest first. */
  movesFor(position: Position): BookMove[];
  close(): Promise<void>;
}

/** The order of so many blocks is checked on opening: all of a book up to 64 MiB, and samples of a larger one. */
const CHECKED_BLOCKS = 1024;
const BLOCK_ENTRIES = 4096;

function unreadable(path: string, cause: string): InputError {
  return new InputError(`Cannot read the book ${printable(path)}: ${cause}.`);
}

class BookFile implements Book {
  constructor(
    private readonly path: string,
    private readonly file: FileHandle,
    private readonly entries: number,
  ) {}

  movesFor(position: Position): BookMove[] {
    const key = keyOf(position);
    const weights = new Map<UciMove, number>();
    for (let index = this.firstNotBelow(key); index < this.entries; index++) {
      const entry = this.entryAt(index);
      if (entry.key !== key) break;
      const move = entry.weight > 0 ? decodeMove(position, entry.move) : null;
      if (move) weights.set(formatUci(move), (weights.get(formatUci(move)) ?? 0) + entry.weight);
    }
    return [...weights].map(([move, weight]) => ({ move, weight })).sort((a, b) => b.weight - a.weight);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  checkOrder(): void {
    const stride = Math.max(BLOCK_ENTRIES, Math.ceil(this.entries / CHECKED_BLOCKS));
    let [lastHigh, lastLow] = [0, 0];
    for (let first = 0; first < this.entries; first += stride) {
      const block = this.read(first, Math.min(BLOCK_ENTRIES, this.entries - first));
      for (let at = 0; at < block.length; at += ENTRY_BYTES) {
        const high = block.readUInt32BE(at);
        const low = block.readUInt32BE(at + 4);
        if (high < lastHigh || (high === lastHigh && low < lastLow)) {
          const entry = grouped(first + at / ENTRY_BYTES + 1);
          throw unreadable(
            this.path,
            `entry ${entry} is out of order, so it is unsorted or not a Polyglot book`,
          );
        }
        lastHigh = high;
        lastLow = low;
      }
    }
  }

  private firstNotBelow(key: bigint): number {
    let [low, high] = [0, this.entries];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.entryAt(middle).key < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private entryAt(index: number): Entry {
    return readEntry(this.read(index, 1));
  }

  private read(first: number, count: number): Buffer {
    const bytes = Buffer.allocUnsafe(count * ENTRY_BYTES);
    try {
      if (readSync(this.file.fd, bytes, 0, bytes.length, first * ENTRY_BYTES) === bytes.length) return bytes;
    } catch (error) {
      throw unreadable(this.path, describeSystemError(error));
    }
    throw unreadable(this.path, 'it has been cut short since it was opened');
  }
}

async function countEntries(path: string): Promise<number> {
  const status = await stat(path);
  if (!status.isFile())
    throw unreadable(path, status.isDirectory() ? 'it is a folder' : 'it is not a plain file');
  if (status.size === 0) throw unreadable(path, 'it is empty');
  if (status.size % ENTRY_BYTES === 0) return status.size / ENTRY_BYTES;
  throw unreadable(
    path,
    `its ${grouped(status.size)} bytes are not whole entries of ${ENTRY_BYTES}, so it is cut short or not a Polyglot book`,
  );
}

/** @throws InputError if the file is missing, cut short or unsorted. */
export async function openBook(path: string): Promise<Book> {
  let book: BookFile | undefined;
  try {
    const entries = await countEntries(path);
    book = new BookFile(path, await open(path), entries);
    book.checkOrder();
    return book;
  } catch (error) {
    await book?.close();
    throw error instanceof InputError ? error : unreadable(path, describeSystemError(error));
  }
}
