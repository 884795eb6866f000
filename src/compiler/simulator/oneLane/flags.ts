import { ones, WORD } from '../graph/graph.ts';
import type { Assembly } from '../../wasm/assembly.ts';
import { type Code, I64 } from '../../wasm/code.ts';

/** One bit for each piece of work, set when it has to be done. All start set. Work that is `always` done needs none. */
export class Flags {
  private readonly base: number;
  /** A word that is only ever written. */
  readonly sink: number;

  constructor(
    assembly: Assembly,
    count: number,
    readonly always: ReadonlySet<number>,
  ) {
    this.sink = assembly.allocate(8);
    this.base = assembly.allocate(8 * Math.ceil(count / WORD));
    assembly.initialise(this.base, ones(count));
  }

  /** The address of each word that holds any of these flags, with their bits in it. */
  masks(flags: Iterable<number>): Map<number, bigint> {
    const masks = new Map<number, bigint>();
    for (const flag of flags) {
      if (this.always.has(flag)) continue;
      const address = this.base + 8 * Math.floor(flag / WORD);
      masks.set(address, (masks.get(address) ?? 0n) | (1n << BigInt(flag % WORD)));
    }
    return masks;
  }

  raise(code: Code, flags: Iterable<number>): void {
    for (const [address, mask] of this.masks(flags)) {
      code.storeAt(8, address, () => code.loadAt(8, address).i64(mask).op('i64.or'));
    }
  }

  /** Calls each function whose flag is set, in order, and clears the flags. One may raise a later one's. */
  dispatch(code: Code, functions: readonly number[]): void {
    for (let first = 0; first < functions.length; first += WORD) {
      const address = this.base + first / 8;
      const some = functions.slice(first, first + WORD);
      const callEach = (): void => {
        some.forEach((index, bit) => {
          if (this.always.has(first + bit)) return void code.call(index);
          code.loadAt(1, address + (bit >> 3)).i64(1 << (bit & 7));
          code.op('i64.and', 'i32.wrap_i64').when(() => code.call(index));
        });
        code.storeAt(8, address, () => code.i64(0));
      };
      if (some.some((_, bit) => this.always.has(first + bit))) callEach();
      else code.loadAt(8, address).isNotZero().when(callEach);
    }
  }
}

/** Within one function: stores values, and raises the flags of the readers of those that changed. */
export class ChangeTracker {
  /** Values with the same readers share a local that gathers their changed bits. */
  private readonly changes = new Map<string, { readers: readonly number[]; local: number }>();

  constructor(
    private readonly code: Code,
    private readonly flags: Flags,
  ) {}

  store(size: 4 | 8, address: number, value: number, allReaders: readonly number[]): void {
    const { code } = this;
    const readers = allReaders.filter((reader) => !this.flags.always.has(reader));
    if (readers.length > 0) {
      const key = readers.join();
      const change = this.changes.get(key) ?? { readers, local: code.local(I64) };
      this.changes.set(key, change);
      code.loadAt(size, address).get(value).op('i64.xor').get(change.local).op('i64.or').set(change.local);
      // Without a use right here, V8 puts off every comparison to the end, and spills both of its values until then.
      code.storeAt(8, this.flags.sink, () => code.get(change.local));
    }
    code.storeAt(size, address, () => code.get(value));
  }

  finish(): void {
    const { code } = this;
    const raised = new Map<number, number>();
    for (const { readers, local } of this.changes.values()) {
      for (const [address, mask] of this.flags.masks(readers)) {
        const word = raised.get(address) ?? code.loadAt(8, address).keep(I64);
        raised.set(address, word);
        code.get(word).i64(mask).op('i64.or').get(word).get(local).isNotZero().op('select').set(word);
      }
    }
    for (const [address, word] of raised) code.storeAt(8, address, () => code.get(word));
  }
}
