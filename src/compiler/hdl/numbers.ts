/** Bit vectors and numbers. Operands must agree in width and sign; every conversion is spelt out. */
import { boolOf, type Bool } from './bool.ts';
import { elementAt } from './elements.ts';
import type { ShiftOp, WordOp } from './netlist.ts';
import * as graph from './node.ts';
import type { Node } from './node.ts';
import { nodeOf, operandFor, Scalar, ScalarShape } from './scalar.ts';
import { abandon, report } from './scope.ts';
import { assign, describeInput, isValue, SHAPE, type PLAIN, type Shape } from './shape.ts';

export const MAX_WIDTH = 16_384;
/** A simulation reads a wider value as a bigint. */
const WIDEST_NUMBER = 53;

type Kind = 'Bits' | 'UInt' | 'SInt';
type Literal = number | bigint;

export interface Vectors<W extends number> {
  Bits: Bits<W>;
  UInt: UInt<W>;
  SInt: SInt<W>;
}
type Operand<K extends Kind, W extends number> = Vector<K, W> | Literal;
type AnyNumber = UInt | SInt | Literal;
type IsSigned<B> = B extends Literal
  ? `${B}` extends `-${string}`
    ? true
    : false
  : B extends SInt
    ? true
    : false;
/** The result of exact arithmetic on a `K` and a `B`. */
type Exact<K extends Kind, B> = K extends 'SInt' ? SInt : IsSigned<B> extends true ? SInt : UInt;

function checkWhole(value: number, min: number, max: number, what: string): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const range = max === Infinity ? `, ${min} or more` : ` from ${min} to ${max}`;
  abandon({ message: `${what} cannot be ${describeInput(value)}`, fix: `give a whole number${range}.` });
}

export class Vector<K extends Kind, W extends number> extends Scalar {
  declare readonly [PLAIN]?: Literal;
  /** A method's parameter is bivariant: two literal widths must agree, and a computed one fits any. */
  protected hasWidth?(width: W): void;

  protected readonly kind: K;

  /** @internal */
  constructor(kind: K, shape: Shape, node: Node) {
    super(shape, node);
    this.kind = kind;
  }

  set(value: Operand<K, W>): void {
    assign(this, value);
  }

  eq(other: Operand<K, W>): Bool {
    return boolOf(graph.compare('eq', nodeOf(this), operandFor(this, other)));
  }

  ne(other: Operand<K, W>): Bool {
    return this.eq(other).not();
  }

  not(): this {
    return this.like(graph.not(nodeOf(this)));
  }

  and(other: Operand<K, W>): this {
    return this.combine('and', other);
  }

  or(other: Operand<K, W>): this {
    return this.combine('or', other);
  }

  xor(other: Operand<K, W>): this {
    return this.combine('xor', other);
  }

  /** Some bit is set. */
  any(): Bool {
    return boolOf(graph.reduce('any', nodeOf(this)));
  }

  /** Every bit is set. */
  all(): Bool {
    return boolOf(graph.reduce('all', nodeOf(this)));
  }

  /** An odd number of bits is set. */
  parity(): Bool {
    return boolOf(graph.reduce('parity', nodeOf(this)));
  }

  /** One bit, 0 being the least significant. A signal that points past the end gives false. */
  bit(index: number | UInt): Bool {
    if (typeof index === 'number') return boolOf(nodeOf(this.slice(index, 1)));
    const [bits, pointer] = [nodeOf(this), unsignedNode(index)];
    const wired = elementAt(bits, 1, pointer);
    return boolOf(wired ?? graph.resize(graph.shift('shr', bits, pointer), 1, false));
  }

  /** Every bit, least significant first. */
  bits(): Bool[] {
    return Array.from({ length: this.width }, (_, index) => this.bit(index));
  }

  /** `width` bits, from bit `low` up. */
  slice<N extends number>(low: number, width: N): UInt<N> {
    const shape = UInt(width);
    checkWhole(low, 0, Infinity, "a bit's position");
    if (low + shape.width <= this.width) {
      return shape.wrap([graph.slice(nodeOf(this), low, shape.width)]);
    }
    const bits = width === 1 ? `bit ${low}` : `bits ${low} to ${low + width - 1}`;
    report({ message: `${this[SHAPE].description} has no ${bits}`, fix: 'stay within its width.' });
    return shape.zero;
  }

  /** Keeps the width: bits shifted out are lost. */
  shl(amount: number | UInt): this {
    return this.shifted('shl', amount);
  }

  /** Fills with the sign bit on an SInt, and with zeros otherwise. */
  shr(amount: number | UInt): this {
    return this.shifted(this.kind === 'SInt' ? 'shrSigned' : 'shr', amount);
  }

  /** The same number in more bits. */
  extend<N extends number>(width: N): Vectors<N>[K] {
    checkWhole(width, this.width, MAX_WIDTH, `the extended width of ${this[SHAPE].description}`);
    return this.resize(width);
  }

  /** The low bits. */
  truncate<N extends number>(width: N): Vectors<N>[K] {
    checkWhole(width, 0, this.width, `the truncated width of ${this[SHAPE].description}`);
    return this.resize(width);
  }

  /** Extends or truncates, for when the widths are parameters. */
  resize<N extends number>(width: N): Vectors<N>[K] {
    const shape = vectorShape<K, N>(this.kind, width);
    return shape.wrap([graph.resize(nodeOf(this), shape.width, this.kind === 'SInt')]);
  }

  asBits(): Bits<W> {
    return Bits(this.width as W).from(this);
  }

  asUInt(): UInt<W> {
    return UInt(this.width as W).from(this);
  }

  asSInt(): SInt<W> {
    return SInt(this.width as W).from(this);
  }

  /** @internal */
  protected like(node: Node): this {
    return this[SHAPE].wrap([node]) as this;
  }

  /** @internal */
  protected combine(op: WordOp, other: unknown): this {
    return this.like(graph.word(op, nodeOf(this), operandFor(this, other)));
  }

  private shifted(op: ShiftOp, amount: number | UInt): this {
    if (typeof amount !== 'number') return this.like(graph.shift(op, nodeOf(this), unsignedNode(amount)));
    checkWhole(amount, 0, Infinity, 'a shift amount');
    return this.like(graph.shiftByConstant(op, nodeOf(this), amount));
  }
}

export class Arithmetic<K extends 'UInt' | 'SInt', W extends number> extends Vector<K, W> {
  /** Wraps round; `addWide` keeps the carry. */
  add(other: Operand<K, W>): this {
    return this.combine('add', other);
  }

  /** Wraps round. */
  sub(other: Operand<K, W>): this {
    return this.combine('sub', other);
  }

  /** Wraps round. */
  neg(): this {
    return this.like(graph.word('sub', graph.constant(0n, this.width), nodeOf(this)));
  }

  /** The exact sum, one bit wider than the wider operand. It is signed if either is. */
  addWide<B extends AnyNumber>(other: B): Exact<K, B> {
    return this.exactly('add', other) as Exact<K, B>;
  }

  /** The exact difference, one bit wider than the wider operand. */
  subWide(other: AnyNumber): SInt {
    return this.exactly('sub', other).asSInt();
  }

  /** The exact product, as wide as both operands together. It is signed if either is. */
  mul<B extends AnyNumber>(other: B): Exact<K, B> {
    return this.exactly('mul', other) as Exact<K, B>;
  }

  lt(other: Operand<K, W>): Bool {
    return this.less(nodeOf(this), operandFor(this, other));
  }

  gt(other: Operand<K, W>): Bool {
    return this.less(operandFor(this, other), nodeOf(this));
  }

  le(other: Operand<K, W>): Bool {
    return this.gt(other).not();
  }

  ge(other: Operand<K, W>): Bool {
    return this.lt(other).not();
  }

  private less(a: Node, b: Node): Bool {
    return boolOf(graph.compare(this.kind === 'SInt' ? 'ltSigned' : 'lt', a, b));
  }

  private exactly(op: 'add' | 'sub' | 'mul', other: AnyNumber): UInt | SInt {
    const operands = [this, numberOf(other)];
    const isSigned = operands.some(({ kind }) => kind === 'SInt');
    // An unsigned number needs one more bit to be signed.
    const needs = operands.map(({ kind, width }) => width + Number(isSigned && kind === 'UInt'));
    const width = op === 'mul' ? operands[0].width + operands[1].width : Math.max(...needs) + 1;
    const shape = isSigned ? SInt(width) : UInt(width);
    const [a, b] = operands.map((operand) => graph.resize(nodeOf(operand), width, operand.kind === 'SInt'));
    return shape.wrap([graph.word(op, a, b)]);
  }
}

/** An operand of exact arithmetic. A literal takes the fewest bits that hold it, and is signed if it is negative. */
function numberOf(input: AnyNumber): Arithmetic<'UInt' | 'SInt', number> {
  if (input instanceof Arithmetic) return input;
  if (typeof input === 'bigint' || Number.isSafeInteger(input)) {
    const value = BigInt(input);
    const digits = (magnitude: bigint): number => (magnitude === 0n ? 0 : magnitude.toString(2).length);
    return value < 0n ? SInt(digits(~value) + 1).of(value) : UInt(digits(value)).of(value);
  }
  const shape = UInt(isValue(input) ? input[SHAPE].width : 1);
  return shape.wrap(shape.nodesOf(input));
}

class VectorShape<K extends Kind, W extends number> extends ScalarShape<Vectors<W>[K]> {
  constructor(
    private readonly kind: K,
    width: number,
  ) {
    super(`${kind}(${width})`, width);
  }

  wrap([node]: readonly Node[]): Vectors<W>[K] {
    const kind: Kind = this.kind;
    const value = kind === 'Bits' ? new Vector(kind, this, node) : new Arithmetic(kind, this, node);
    return value as Vectors<W>[K];
  }

  decode(bits: bigint): Literal {
    const value = this.kind === 'SInt' ? BigInt.asIntN(this.width, bits) : bits;
    return this.width > WIDEST_NUMBER ? value : Number(value);
  }

  protected literal(input: unknown, signal: string | undefined): Node | undefined {
    if (typeof input !== 'bigint' && !(typeof input === 'number' && Number.isSafeInteger(input))) {
      return undefined;
    }
    const value = BigInt(input);
    const min = this.kind === 'SInt' && this.width > 0 ? -(1n << BigInt(this.width - 1)) : 0n;
    const max = min + graph.onesOf(this.width);
    if (value < min || value > max) {
      const message = `${value} does not fit ${this.description}, which holds ${min} to ${max}`;
      report({ signal, message, fix: 'use a wider shape or another constant.' });
    }
    return graph.constant(value, this.width, { negative: value < 0n });
  }

  /** No conversion that is advised may change a number, so where there is none, the other side must give way. */
  protected fixFor(input: unknown): string {
    if (!isValue(input)) return 'give a value, a whole number, or a bigint past 2^53.';
    const { width, description } = input[SHAPE];
    const isVector = input instanceof Vector;
    const from = isVector ? description.replace(/\(.*/, '') : this.kind === 'Bits' ? 'Bits' : 'UInt';
    if (from === 'SInt' && this.kind === 'UInt') return NEGATIVE_FIX;
    // An unsigned number needs one more bit to be signed.
    const needed = width + Number(from === 'UInt' && this.kind === 'SInt');
    const target = Math.max(needed, this.width);
    const steps = [
      isVector ? '' : `${from}(${width}).from(value)`,
      width < target ? `.extend(${target})` : '',
      from === this.kind ? '' : `.as${this.kind}()`,
    ].join('');
    if (needed <= this.width) return `convert it with ${steps}.`;
    const widening = `${this.description} cannot hold all its values, so widen that to ${this.kind}(${target})`;
    return steps === '' ? `${widening}.` : `${widening}, and convert it with ${steps}.`;
  }
}

const NEGATIVE_FIX =
  'it may be negative, which no UInt can be. Work in SInt here, or take its negative values apart with mux().';

const shapes: Readonly<Record<Kind, Shape[]>> = { Bits: [], UInt: [], SInt: [] };

function vectorShape<K extends Kind, W extends number>(kind: K, width: W): Shape<Vectors<W>[K]> {
  checkWhole(width, 0, MAX_WIDTH, 'a width');
  return (shapes[kind][width] ??= new VectorShape(kind, width)) as Shape<Vectors<W>[K]>;
}

/** The node of an index or an amount, which is a UInt of any width. */
export function unsignedNode(value: UInt): Node {
  return UInt(isValue(value) ? value[SHAPE].width : 32).nodesOf(value)[0];
}

/** Bits with no numeric meaning. */
export type Bits<W extends number = number> = Vector<'Bits', W>;
export function Bits<W extends number>(width: W): Shape<Bits<W>> {
  return vectorShape('Bits', width);
}

/** An unsigned number. */
export type UInt<W extends number = number> = Arithmetic<'UInt', W>;
export function UInt<W extends number>(width: W): Shape<UInt<W>> {
  return vectorShape('UInt', width);
}

/** A two's-complement number. */
export type SInt<W extends number = number> = Arithmetic<'SInt', W>;
export function SInt<W extends number>(width: W): Shape<SInt<W>> {
  return vectorShape('SInt', width);
}
