/** A shape is a hardware type; a value is a piece of circuit that has one. */
import { concat, constant, constantValue, local, signalsIn, split, totalWidth, type Node } from './node.ts';
import { abandon, currentScope, report, type Complaint } from './scope.ts';
import { Site } from './site.ts';

/** Symbols keep the machinery clear of a struct's field names. */
export const SHAPE = Symbol('shape');
export const NODES = Symbol('nodes');
export declare const PLAIN: unique symbol;

/** A signal, a constant or an expression, of any shape. */
export interface Value {
  readonly [SHAPE]: Shape;
  /** One node for each of the shape's leaves. */
  readonly [NODES]: readonly Node[];
}

/** What may stand for a `V`: another one, a literal, or an object or array of those. */
export type Like<V> = V extends { set(value: infer Input): void } ? Input : never;

/** A `V` as a simulation reads it: a boolean, a number, an enum's name, or an object or array of those. */
export type Plain<V> = V extends { readonly [PLAIN]?: infer Data } ? Data : never;

/** The type of the values that have the shape `S`. */
export type ValueOf<S> = S extends Shape<infer V> ? V : never;

/** One scalar inside a shape. */
export interface Leaf {
  readonly path: readonly string[];
  readonly width: number;
  /** It runs against its port's direction, as a stream's `ready` does. */
  readonly flipped: boolean;
  /** How much of the path names its port: the elements of a vector share one. */
  readonly portDepth: number;
}

export function isValue(input: unknown): input is Value {
  return typeof input === 'object' && input !== null && SHAPE in input;
}

export function describeInput(input: unknown): string {
  if (isValue(input)) return input[SHAPE].description;
  if (input instanceof Shape) return `the shape ${input.description}`;
  if (Array.isArray(input)) return `an array of ${input.length}`;
  if (typeof input === 'string') return JSON.stringify(input);
  if (typeof input === 'function') return 'a function';
  return typeof input === 'object' && input !== null ? 'an object' : String(input);
}

const FIX_FOR_UNDEFINED = 'check the spelling of the port, field or variable that it comes from.';

/** For an operand that gives an operation its shape, so that no literal can stand for it. */
export function checkValue(input: unknown, signal?: string): void {
  if (isValue(input)) return;
  const fix = input === undefined ? FIX_FOR_UNDEFINED : 'give it a shape first, as in UInt(8).of(1).';
  abandon({ signal, message: `expected a value, but got ${describeInput(input)}`, fix });
}

export function checkShape(input: unknown, signal?: string): void {
  if (input instanceof Shape) return;
  const message = `expected a shape, but got ${describeInput(input)}`;
  abandon({ signal, message, fix: 'give one such as Bool or UInt(8).' });
}

/** What a value does when a JavaScript operator such as `+`, `<` or `==` is applied to it. */
export function toPrimitive(value: Value, hint: string): string {
  const name = nameOf(value);
  if (hint === 'string') return name ?? value[SHAPE].description;
  return abandon({
    signal: name,
    message: `a JavaScript operator cannot read ${value[SHAPE].description}, which has no value until the circuit runs`,
    fix: 'use a method such as add(), lt() or eq(), and m.when() or mux() in place of if.',
  });
}

/** A hardware type, such as `Bool` or `UInt(8)`. */
export abstract class Shape<V extends Value = Value> {
  /** In bits, with all fields and elements together. */
  readonly width: number;
  /** @internal */
  readonly description: string;
  /** @internal Least significant first. */
  readonly leaves: readonly Leaf[];

  /** @internal */
  protected constructor(description: string, leaves: readonly Leaf[]) {
    this.description = description;
    this.leaves = leaves;
    this.width = totalWidth(leaves);
  }

  /** @internal */
  abstract wrap(nodes: readonly Node[]): V;

  /** @internal The nodes of something `Like` this shape. `signal` names its destination in a complaint. */
  abstract nodesOf(input: unknown, signal?: string): readonly Node[];

  /** @internal */
  abstract decode(bits: bigint): unknown;

  /** A constant, or a struct or vector put together from its parts. */
  of(input: Like<V>): V {
    return this.wrap(this.nodesOf(input));
  }

  /** All bits clear. */
  get zero(): V {
    return this.wrap(this.zeroNodes());
  }

  /** The bits of another value of the same width, read as this shape. */
  from(value: Value): V {
    const bits = packedNode(value);
    if (bits.width === this.width) return this.wrap(split(bits, this.leaves));
    report({
      message: `${this.description} has ${this.width} bits, but ${describeInput(value)} has ${bits.width}`,
      fix:
        bits.width < this.width
          ? 'extend the value first.'
          : 'use a wider shape, or slice() the bits that are meant.',
    });
    return this.zero;
  }

  /** @internal The bits of a literal. */
  encode(input: unknown, signal?: string): bigint {
    const bits = constantValue(concat(this.nodesOf(input, signal)));
    if (bits !== undefined) return bits;
    report({ signal, message: 'this value must be a constant', fix: 'give a literal, not a signal.' });
    return 0n;
  }

  /** @internal Reports that `input` is not of this shape, and stands in for it. */
  protected mismatch(input: unknown, signal: string | undefined, fix: string): readonly Node[] {
    const message = `expected ${this.description}, but got ${describeInput(input)}`;
    report({ signal, message, fix: input === undefined ? FIX_FOR_UNDEFINED : fix });
    return this.zeroNodes();
  }

  /** @internal */
  protected zeroNodes(): readonly Node[] {
    return this.leaves.map(({ width }) => constant(0n, width));
  }
}

export function shapeOf<V extends Value>(value: V): Shape<V> {
  checkValue(value);
  return value[SHAPE] as Shape<V>;
}

export function packedNode(value: Value): Node {
  checkValue(value);
  return concat(value[NODES].map(local));
}

/** The name of a value that is a signal, or a struct or vector of signals. */
export function nameOf(value: Value): string | undefined {
  const [first] = value[NODES];
  if (first?.op !== 'signal') return undefined;
  const suffix = value[SHAPE].leaves[0].path.map((part) => `_${part}`).join('');
  return first.name.endsWith(suffix) ? first.name.slice(0, first.name.length - suffix.length) : undefined;
}

/** What every value's `set` does. A flipped leaf is driven the other way. */
export function assign(target: Value, input: unknown, site: Site = new Site('assignment')): void {
  const sources = target[SHAPE].nodesOf(input, nameOf(target));
  target[SHAPE].leaves.forEach(({ flipped }, index) => {
    if (flipped) assignNode(sources[index], target[NODES][index], site);
    else assignNode(target[NODES][index], sources[index], site);
  });
}

/** Why these bits cannot be set, or null if they can. */
function objectionToSetting(target: Node, driven: Node): Pick<Complaint, 'message' | 'fix'> | null {
  if (driven.op === 'signal' && driven.role !== 'wire' && driven.role !== 'register') {
    const driver = { input: 'the parent module', instanceOutput: 'its instance', link: 'its loop' }[
      driven.role
    ];
    const message = `two drivers: ${driver} drives this signal already`;
    return { message, fix: 'assign a wire of your own instead.' };
  }
  if (driven.op !== 'signal' || driven.definition !== undefined || (driven.isImplied && driven !== target)) {
    const fix =
      'assign an output, a wire or a register, or a slice of one; to choose by a signal, use a Vec and setAt().';
    return { message: 'an expression cannot be assigned', fix };
  }
  if (driven.scope === currentScope()) return null;
  const fix = "return the value from the loop's body, and assign it after the loop.";
  return { message: 'a loop cannot assign a signal that is declared outside it', fix };
}

export function assignNode(target: Node, value: Node, site: Site): void {
  if (target.width === 0 || local(target) !== target) return;
  const [driven, low] = target.op === 'slice' ? [target.args[0], target.low] : [target];
  const objection = objectionToSetting(target, driven);
  if (objection === null && driven.op === 'signal') {
    driven.scope.add({ target: driven, low, value: local(value), site });
  } else if (objection !== null) {
    report({ signal: driven.op === 'signal' ? driven.name : undefined, ...objection, site });
    for (const meant of signalsIn(target)) meant.scope.excused.add(meant);
  }
}
