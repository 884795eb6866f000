import { conditionNode, type BoolLike } from './bool.ts';
import { declareSignal } from './declare.ts';
import { bitsFor, compare, concat, constant, expression, resize, split, word, type Node } from './node.ts';
import { UInt } from './numbers.ts';
import { abandon, Abandoned, type MemoryRecord, type Scope } from './scope.ts';
import { assignNode, checkShape, describeInput, type Like, type Shape, type Value } from './shape.ts';
import { Site } from './site.ts';

export const MAX_DEPTH = 2 ** 20;

export interface MemoryOptions<V extends Value> {
  /** The first words at power-up; the rest are zero. Reset does not touch a memory. */
  readonly contents?: readonly Like<V>[];
  /** Ask synthesis for block RAM, however small the memory. */
  readonly blockRam?: boolean;
  /** @internal A comment for each word of `contents`. */
  readonly listing?: readonly string[];
}

/**
 * A read gives the word as it was before this cycle's writes. Past `depth`, a read gives zero and a write is
 * ignored. Of two writes to one word, the later in the source wins.
 */
export class Memory<V extends Value> {
  /** The shape of an address. */
  readonly address: Shape<UInt>;
  readonly #ownScope: Scope;
  readonly #shape: Shape<V>;
  readonly #depth: number;
  readonly #record: MemoryRecord;

  /** @internal */
  constructor(scope: Scope, name: string, shape: Shape<V>, depth: number, options: MemoryOptions<V>) {
    const { contents = [], blockRam = false, listing } = options;
    const site = new Site();
    checkShape(shape, name);
    if (!Number.isInteger(depth) || depth < Math.max(contents.length, 1) || depth > MAX_DEPTH) {
      const fix = `give a depth from ${Math.max(contents.length, 1)} to ${MAX_DEPTH}.`;
      abandon({ signal: name, message: `this memory cannot have ${describeInput(depth)} words`, fix, site });
    }
    this.address = UInt(bitsFor(depth - 1));
    this.#ownScope = scope;
    this.#shape = shape;
    this.#depth = depth;
    this.#record = {
      name,
      width: shape.width,
      // Every address then has a word, and no simulator gets to choose what lies past the end.
      depth: 2 ** Math.max(this.address.width, 1),
      contents: contents.map((entry) => shape.encode(entry, name)),
      blockRam,
      listing,
      writes: [],
      site,
    };
    if (!scope.claimName(name, site)) throw new Abandoned();
    if (shape.width > 0) scope.memories.push(this.#record);
  }

  get #scope(): Scope {
    return this.#ownScope.whileOpen();
  }

  /** Writes at the clock's edge, if the enclosing `when`s hold. */
  write(address: UInt | number, data: Like<V>): void {
    const { name, writes, depth } = this.#record;
    const site = new Site();
    const wanted = declareSignal(this.#scope, {
      role: 'wire',
      name: `${name}_write${writes.length === 0 ? '' : writes.length + 1}`,
      width: 1,
      fallback: constant(0n, 1),
      isImplied: true,
      site,
    });
    assignNode(wanted, constant(1n, 1), site);
    const index = this.#index(address);
    const inRange =
      this.#depth === depth
        ? constant(1n, 1)
        : compare('lt', index, constant(BigInt(this.#depth), index.width));
    writes.push({
      enable: word('and', wanted, inRange),
      address: index,
      data: concat(this.#shape.nodesOf(data, name)),
    });
  }

  /**
   * A block RAM's read port: the register `name` takes the word at each edge where `enable` holds. Block RAM
   * gives that register no reset and no starting value, so read before you use it.
   */
  read(name: string, address: UInt | number, enable: BoolLike = true): V {
    const site = new Site();
    const register = declareSignal(this.#scope, {
      role: 'register',
      name,
      width: this.#shape.width,
      isImplied: true,
      site,
    });
    const block = this.#scope.record(() => assignNode(register, this.#word(address), site));
    this.#scope.statements.push({ arms: [{ condition: conditionNode(enable), block }] });
    return this.#unpack(register);
  }

  /** The word in this very cycle. Block RAM cannot do that, so such a memory is built from logic. */
  at(address: UInt | number): V {
    return this.#unpack(this.#word(address));
  }

  #word(address: UInt | number): Node {
    const memory = this.#scope.memories.indexOf(this.#record);
    const { name, width, site } = this.#record;
    const read = expression({ op: 'memoryRead', memory }, width, [this.#index(address)]);
    // Even at a constant address, the word belongs to this module.
    const witness = { op: 'signal', role: 'wire', name, width, scope: this.#scope, site } as const;
    return read.op === 'memoryRead' ? { ...read, witness } : read;
  }

  #index(address: UInt | number): Node {
    const [node] = this.address.nodesOf(address, this.#record.name);
    return resize(node, Math.max(node.width, 1), false);
  }

  #unpack(bits: Node): V {
    return this.#shape.wrap(split(bits, this.#shape.leaves));
  }
}
