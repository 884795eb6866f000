import { elementAt } from './elements.ts';
import { bitsFor, compare, concat, constant, resize, shift, split, type Node } from './node.ts';
import { unsignedNode, type UInt } from './numbers.ts';
import { abandon, currentScope, report } from './scope.ts';
import { assign, checkShape, describeInput, nameOf, NODES, packedNode, SHAPE, Shape } from './shape.ts';
import type { Like, Plain, PLAIN, Value } from './shape.ts';
import { Site } from './site.ts';

const MAX_LENGTH = 65_536;

export class VecValue<V extends Value> implements Value {
  declare readonly [PLAIN]?: Plain<V>[];
  readonly [SHAPE]: Shape;
  readonly [NODES]: readonly Node[];
  readonly #element: Shape<V>;
  /** The elements, for `map` and the like. */
  readonly items: readonly V[];

  /** @internal */
  constructor(shape: VecShape<V>, nodes: readonly Node[]) {
    const size = shape.element.leaves.length;
    this[SHAPE] = shape;
    this[NODES] = nodes;
    this.#element = shape.element;
    this.items = shape.labels.map((_, i) => shape.element.wrap(nodes.slice(i * size, (i + 1) * size)));
  }

  set(value: Vec<V> | readonly Like<V>[]): void {
    assign(this, value);
  }

  /** An element. A signal that points past the end reads zero. */
  at(index: number | UInt): V {
    if (typeof index !== 'number') return this.#select(unsignedNode(index));
    if (index in this.items) return this.items[index];
    report({ message: `${this[SHAPE].description} has no element ${index}`, fix: 'stay within its length.' });
    return this.#element.zero;
  }

  /** Assigns the element that a signal points at; past the end, none. */
  setAt(index: UInt, value: Like<V>): void {
    const pointer = unsignedNode(index);
    const site = new Site();
    const checked = this.#element.wrap(this.#element.nodesOf(value, nameOf(this)));
    const scope = currentScope();
    if (scope === undefined) {
      abandon({ message: "setAt() is called outside any module's body", fix: 'move this into the body.' });
    }
    const arms = this.items.slice(0, 2 ** pointer.width).map((item, position) => ({
      condition: compare('eq', pointer, constant(BigInt(position), pointer.width)),
      block: scope.record(() => assign(item, checked, site)),
    }));
    scope.add({ arms, exclusive: true });
  }

  /** Padding the elements to a power of two makes the choice one shift, which synthesizes as a mux tree. */
  #select(index: Node): V {
    const { width, leaves } = this.#element;
    const wired = elementAt(packedNode(this), width, index);
    if (wired !== undefined) return this.#element.wrap(split(wired, leaves));
    const strideBits = bitsFor(width - 1);
    const padded = concat(this.items.map((item) => resize(packedNode(item), 2 ** strideBits, false)));
    const chosen = shift('shr', padded, concat([constant(0n, strideBits), index]));
    return this.#element.wrap(split(resize(chosen, width, false), leaves));
  }
}

/** @internal */
class VecShape<V extends Value> extends Shape<Vec<V>> {
  constructor(
    readonly labels: readonly string[],
    readonly element: Shape<V>,
  ) {
    super(
      `Vec(${labels.length}, ${element.description})`,
      labels.flatMap((label) =>
        element.leaves.map((leaf) => ({ ...leaf, path: [label, ...leaf.path], portDepth: 0 })),
      ),
    );
  }

  wrap(nodes: readonly Node[]): Vec<V> {
    return new VecValue(this, nodes);
  }

  nodesOf(input: unknown, signal?: string): readonly Node[] {
    const items: unknown = input instanceof VecValue ? input.items : input;
    if (!Array.isArray(items) || items.length !== this.labels.length) {
      return this.mismatch(input, signal, `give a Vec or an array of ${this.labels.length} elements.`);
    }
    return items.flatMap((item, i) => this.element.nodesOf(item, signal && `${signal}_${this.labels[i]}`));
  }

  decode(bits: bigint): unknown[] {
    const { width } = this.element;
    return this.labels.map((_, i) => this.element.decode(BigInt.asUintN(width, bits >> BigInt(i * width))));
  }
}

/**
 * Elements of one shape, given by their number or by a label each. As a port it is one bus, with element 0
 * least significant; elsewhere each element is a signal of its own.
 */
export type Vec<V extends Value> = VecValue<V>;
export function Vec<V extends Value>(length: number | readonly string[], element: Shape<V>): Shape<Vec<V>> {
  const count = typeof length === 'object' ? length.length : length;
  if (!(Number.isInteger(count) && count >= 0 && count <= MAX_LENGTH)) {
    const fix = `give a whole number from 0 to ${MAX_LENGTH}, or a list of labels.`;
    abandon({ message: `a Vec cannot have ${describeInput(count)} elements`, fix });
  }
  checkShape(element);
  if (element.leaves.some((leaf) => leaf.flipped)) {
    abandon({
      message: 'a Vec cannot hold flipped fields',
      fix: 'use a Struct, with recordOf for its fields.',
    });
  }
  return new VecShape(
    typeof length === 'number' ? Array.from({ length }, (_, i) => `${i}`) : length,
    element,
  );
}
