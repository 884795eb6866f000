import { SQUARES } from './squares.ts';

/** The number of ones in a 32-bit word. */
export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The same for eight bits, and quicker. */
export const FILE_COUNTS = Uint8Array.from({ length: 256 }, (_, files) => countBits(files));

/** The index of the lowest one in a word that has any. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & (0 - word));
}

/** All ones if a word is empty, and otherwise zero. */
function maskIfEmpty(word: number): number {
  return 0 - (Math.clz32(word) >>> 5);
}

/** The lowest square of two words that have any, with no branch. */
export function firstOf(low: number, high: number): number {
  const inHigh = maskIfEmpty(low);
  return lowestBit(low | (high & inHigh)) | (inHigh & 32);
}

/** The high word once that square has gone. */
export function highAfterFirst(low: number, high: number): number {
  return high & (high + maskIfEmpty(low));
}

/** The squares to the left and right of those in a word. */
export function sideways(word: number): number {
  return ((word & ~0x01010101) >>> 1) | ((word & 0x7f7f7f7f) << 1);
}

/** The files that hold a square of a word, as eight bits with the a-file lowest. */
export function filesIn(word: number): number {
  const twoRanks = word | (word >>> 16);
  return (twoRanks | (twoRanks >>> 8)) & 0xff;
}

/** A set of squares in software. It is two 32-bit words, since a BigInt would allocate at every step. */
export class Bitboard {
  /** Ranks 1 to 4: a1 is bit 0 and h4 is bit 31. */
  low = 0;
  /** Ranks 5 to 8: a5 is bit 0 and h8 is bit 31. */
  high = 0;

  static of(squares: Iterable<number>): Bitboard {
    const set = new Bitboard();
    for (const square of new Set(squares)) set.toggle(square);
    return set;
  }

  has(square: number): boolean {
    const isHigh = square >>> 5;
    return (((this.low >>> square) & (isHigh ^ 1)) | ((this.high >>> square) & isHigh)) === 1;
  }

  count(): number {
    return countBits(this.low) + countBits(this.high);
  }

  isEmpty(): boolean {
    return (this.low | this.high) === 0;
  }

  /** How many squares are also in `region`. */
  countIn(region: Bitboard): number {
    return countBits(this.low & region.low) + countBits(this.high & region.high);
  }

  /** The files that hold a member, as eight bits with the a-file lowest. */
  files(): number {
    return filesIn(this.low | this.high);
  }

  /** The lowest member of a set that has any. */
  first(): number {
    return firstOf(this.low, this.high);
  }

  /** The members in rising order. Convenient, but slower than the other methods. */
  squares(): number[] {
    const members: number[] = [];
    for (let rest = this.low; rest !== 0; rest &= rest - 1) members.push(lowestBit(rest));
    for (let rest = this.high; rest !== 0; rest &= rest - 1) members.push(32 + lowestBit(rest));
    return members;
  }

  toggle(square: number): void {
    const isHigh = square >>> 5;
    this.low ^= (isHigh ^ 1) << square;
    this.high ^= isHigh << square;
  }
}

/** The squares that pass a test. */
export function squaresWhere(test: (square: number) => boolean): Bitboard {
  return Bitboard.of(SQUARES.filter(test));
}
