const KEY_WORDS = 4;
const ENTRY_WORDS = 8;

/** What some terms came to, by four words that settle their value. */
export class TermCache {
  private readonly words: Int32Array;
  /** The entry that `finds` looked at last. */
  private at = 0;

  constructor(private readonly sizeBits: number) {
    this.words = new Int32Array(ENTRY_WORDS << sizeBits);
  }

  get middlegame(): number {
    return this.words[this.at + KEY_WORDS];
  }

  get endgame(): number {
    return this.words[this.at + KEY_WORDS + 1];
  }

  /** If not, the entry is taken for this key, and must be filled. An empty entry gives 0 for a key of zeros. */
  finds(a: number, b: number, c: number, d: number): boolean {
    const { words } = this;
    const mixed =
      Math.imul(a ^ (b >>> 15), 0x9e3779b1) +
      Math.imul((b << 8) ^ (c >>> 3), 0x85ebca6b) +
      Math.imul(c ^ (d << 9) ^ (d >>> 7) ^ (a >>> 17), 0xc2b2ae35);
    const at = (this.at = ENTRY_WORDS * (mixed >>> (32 - this.sizeBits)));
    if (((words[at] ^ a) | (words[at + 1] ^ b) | (words[at + 2] ^ c) | (words[at + 3] ^ d)) === 0)
      return true;
    words[at] = a;
    words[at + 1] = b;
    words[at + 2] = c;
    words[at + 3] = d;
    return false;
  }

  fill({ middlegame, endgame }: { readonly middlegame: number; readonly endgame: number }): void {
    this.words[this.at + KEY_WORDS] = middlegame;
    this.words[this.at + KEY_WORDS + 1] = endgame;
  }
}
