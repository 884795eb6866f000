import { local, type Node } from './node.ts';
import { abandon } from './scope.ts';
import { assign, checkShape, describeInput, isValue, NODES, SHAPE, Shape } from './shape.ts';
import type { Like, Plain, PLAIN, Value, ValueOf } from './shape.ts';

export type Fields = Readonly<Record<string, Shape>>;
export type ValuesOf<F extends Fields> = { readonly [K in keyof F]: ValueOf<F[K]> };
export type LikeEach<F extends Fields> = { readonly [K in keyof F]: Like<ValueOf<F[K]>> };
export type PlainEach<F extends Fields> = { [K in keyof F]: Plain<ValueOf<F[K]>> };

export interface StructMethods<F extends Fields> extends Value {
  readonly [PLAIN]?: PlainEach<F>;
  set(value: LikeEach<F>): void;
}

export function checkFields(fields: Fields, what: string = 'the fields'): void {
  if (typeof fields !== 'object' || fields === null || fields instanceof Shape) {
    const message = `${what} must be an object of shapes, not ${describeInput(fields)}`;
    abandon({ message, fix: 'write { name: UInt(8) }, or {} for none.' });
  }
  for (const [name, shape] of Object.entries(fields)) checkShape(shape, name);
}

class StructShape<F extends Fields> extends Shape<Struct<F>> {
  readonly #fields: readonly (readonly [string, Shape])[];

  constructor(readonly fields: F) {
    const entries = Object.entries(fields);
    super(
      `Struct { ${entries.map(([name]) => name).join(', ')} }`,
      entries.flatMap(([name, shape]) =>
        shape.leaves.map((leaf) => ({ ...leaf, path: [name, ...leaf.path], portDepth: leaf.portDepth + 1 })),
      ),
    );
    this.#fields = entries;
  }

  wrap(nodes: readonly Node[]): Struct<F> {
    let next = 0;
    const fields = this.#fields.map(([name, shape]): [string, Value] => [
      name,
      shape.wrap(nodes.slice(next, (next += shape.leaves.length))),
    ]);
    const value = Object.fromEntries(fields) as Struct<F>;
    // Only the fields are enumerable, so that `{ ...move, to }` is a plain description of another struct.
    return Object.defineProperties(value, {
      [SHAPE]: { value: this },
      [NODES]: { value: nodes },
      set: { value: (input: unknown) => assign(value, input) },
    });
  }

  nodesOf(input: unknown, signal?: string): readonly Node[] {
    if (isValue(input) && input[SHAPE] === this) return input[NODES].map(local);
    const given = new Map<string, unknown>(typeof input === 'object' && input ? Object.entries(input) : []);
    const missing = this.#fields.map(([name]) => name).filter((name) => !given.has(name));
    const extra = [...given.keys()].filter((key) => !this.#fields.some(([name]) => name === key));
    if (missing.length > 0) return this.mismatch(input, signal, `give ${missing.join(', ')} too.`);
    if (extra.length > 0) return this.mismatch(input, signal, `leave out ${extra.join(', ')}.`);
    return this.#fields.flatMap(([name, shape]) =>
      shape.nodesOf(given.get(name), signal === undefined ? name : `${signal}_${name}`),
    );
  }

  decode(bits: bigint): Record<string, unknown> {
    const plain: Record<string, unknown> = {};
    for (const [name, shape] of this.#fields) {
      plain[name] = shape.decode(BigInt.asUintN(shape.width, bits));
      bits >>= BigInt(shape.width);
    }
    return plain;
  }
}

/** Named fields. Each is a signal of its own in the Verilog; packed, the first is least significant. */
export type Struct<F extends Fields> = ValuesOf<F> & StructMethods<F>;
export function Struct<F extends Fields>(fields: F): Shape<Struct<F>> {
  checkFields(fields);
  if ('set' in fields) abandon({ message: 'a field cannot be called "set"', fix: 'choose another name.' });
  return new StructShape(fields);
}

/** None, unless it is a struct's shape. */
export function fieldsOf(shape: Shape): Fields {
  return shape instanceof StructShape ? (shape.fields as Fields) : {};
}

class FlippedShape<V extends Value> extends Shape<V> {
  constructor(private readonly inner: Shape<V>) {
    super(
      inner.description,
      inner.leaves.map((leaf) => ({ ...leaf, flipped: !leaf.flipped })),
    );
  }

  wrap(nodes: readonly Node[]): V {
    return this.inner.wrap(nodes);
  }

  nodesOf(input: unknown, signal?: string): readonly Node[] {
    return this.inner.nodesOf(input, signal);
  }

  decode(bits: bigint): unknown {
    return this.inner.decode(bits);
  }
}

/** A struct's field that runs against the others, as a stream's `ready` does. */
export function flipped<V extends Value>(shape: Shape<V>): Shape<V> {
  checkShape(shape);
  return new FlippedShape(shape);
}

/** An object with an entry for each key: fields for a struct, or values for one. */
export function recordOf<Key extends string, T>(
  keys: readonly Key[],
  entry: (key: Key, index: number) => T,
): Record<Key, T> {
  return Object.fromEntries(keys.map((key, index) => [key, entry(key, index)])) as Record<Key, T>;
}
