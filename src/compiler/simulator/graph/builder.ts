import { onesIn } from '../../hdl/netlist.ts';
import { type BinaryOp, type Node, type NodeId, ones, WORD } from './graph.ts';
import { NodeTable } from './nodeTable.ts';

export const folds: Readonly<Record<BinaryOp, (a: bigint, b: bigint) => bigint>> = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  eq: (a, b) => BigInt(a === b),
  lt: (a, b) => BigInt(a < b),
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
};

const commutative = new Set<BinaryOp>(['and', 'or', 'xor', 'add', 'mul', 'eq']);

/** Builds operations of up to a word, and folds away those whose result is known or already there. */
export class Builder extends NodeTable {
  not(id: NodeId): NodeId {
    const { op, width, args, value } = this.nodes[id];
    if (value !== undefined) return this.constant(~value, width);
    return op === 'not' ? args[0] : this.intern({ op: 'not', width, args: [id] });
  }

  parity(id: NodeId): NodeId {
    const { width, value } = this.nodes[id];
    if (value !== undefined) return this.constant(BigInt(onesIn(value)), 1);
    return width === 1 ? id : this.intern({ op: 'parity', width: 1, args: [id] });
  }

  binary(op: BinaryOp, first: NodeId, second: NodeId): NodeId {
    const swap = commutative.has(op) && this.rank(first) > this.rank(second);
    const [a, b] = swap ? [second, first] : [first, second];
    const width = op === 'eq' || op === 'lt' ? 1 : this.widthOf(a);
    const [left, right] = [this.valueOf(a), this.valueOf(b)];
    if (left !== undefined && right !== undefined) return this.constant(folds[op](left, right), width);
    if (left === 0n && (op === 'shl' || op === 'shr')) return a;
    if (op === 'and' && right === undefined) {
      const masked = this.withMaskFirst(b, a) ?? this.withMaskFirst(a, b);
      if (masked !== undefined) return masked;
    }
    const simpler = right === undefined ? this.withItself(op, a, b) : this.withConstant(op, a, right);
    return simpler ?? this.intern({ op, width, args: [a, b] });
  }

  mux(select: NodeId, whenOne: NodeId, whenZero: NodeId): NodeId {
    const { op, args, value } = this.nodes[select];
    if (value !== undefined) return value ? whenOne : whenZero;
    if (op === 'not') return this.mux(args[0], whenZero, whenOne);
    const [one, zero] = [this.armOf(whenOne, select, 1), this.armOf(whenZero, select, 2)];
    if (one === zero) return one;
    const width = this.widthOf(one);
    if (width === 1) {
      if (this.valueOf(one) === 1n) return this.binary('or', select, zero);
      if (this.valueOf(one) === 0n) return this.binary('and', this.not(select), zero);
      if (this.valueOf(zero) === 1n) return this.binary('or', this.not(select), one);
      if (this.valueOf(zero) === 0n) return this.binary('and', select, one);
    }
    const [bitOne, bitZero] = [this.repeatedBit(one), this.repeatedBit(zero)];
    if (width > 1 && bitOne !== undefined && bitZero !== undefined) {
      return this.repeat(this.mux(select, bitOne, bitZero), width);
    }
    return this.intern({ op: 'mux', width, args: [select, one, zero] });
  }

  /** A shift by a known amount, at any width, is wiring. */
  shiftBy(op: 'shl' | 'shr', id: NodeId, amount: number): NodeId {
    const width = this.widthOf(id);
    if (amount === 0) return id;
    if (amount >= width) return this.constant(0n, width);
    if (op === 'shr') return this.resize(this.slice(id, amount, width - amount), width);
    return this.concat([this.constant(0n, amount), this.slice(id, 0, width - amount)]);
  }

  /** Orders the operands of a commutative operation, with a constant last. */
  private rank(id: NodeId): number {
    return this.valueOf(id) === undefined ? id : Infinity;
  }

  /** Inside one arm of a mux, another mux on the same select has already chosen. */
  private armOf(id: NodeId, select: NodeId, arm: 1 | 2): NodeId {
    const { op, args } = this.nodes[id];
    return op === 'mux' && args[0] === select ? args[arm] : id;
  }

  /** A ring's sweeps each mask a shifted word and then gate it. Masking the gate instead is done once for them all. */
  private withMaskFirst(masked: NodeId, gate: NodeId): NodeId | undefined {
    const { op, width, args } = this.nodes[masked];
    const isShiftedAndMasked =
      op === 'and' &&
      width === WORD &&
      this.nodes[args[0]].op === 'concat' &&
      this.valueOf(args[1]) !== undefined;
    if (!isShiftedAndMasked) return undefined;
    return this.intern({ op, width, args: [args[0], this.binary('and', gate, args[1])] });
  }

  private withItself(op: BinaryOp, a: NodeId, b: NodeId): NodeId | undefined {
    if (a !== b) return undefined;
    if (op === 'and' || op === 'or') return a;
    if (op === 'xor' || op === 'sub') return this.constant(0n, this.widthOf(a));
    return op === 'eq' || op === 'lt' ? this.constant(BigInt(op === 'eq'), 1) : undefined;
  }

  private withConstant(op: BinaryOp, a: NodeId, value: bigint): NodeId | undefined {
    const width = this.widthOf(a);
    if (op === 'shl' || op === 'shr') return this.shiftBy(op, a, Number(value));
    if (op === 'eq') return this.equalsConstant(a, value);
    if (value === 0n) {
      if (op === 'lt') return this.constant(0n, 1);
      return op === 'and' || op === 'mul' ? this.constant(0n, width) : a;
    }
    if (op === 'mul' && (value & (value - 1n)) === 0n)
      return this.shiftBy('shl', a, value.toString(2).length - 1);
    if (value !== ones(width)) return undefined;
    if (op === 'and') return a;
    if (op === 'or') return this.constant(value, width);
    return op === 'xor' ? this.not(a) : undefined;
  }

  /** Whether any part is high, if each is the same bit of a word. One OR of the words then serves all their bits. */
  private anyInColumn(parts: readonly NodeId[]): NodeId | undefined {
    const slices = parts.map((part) => this.nodes[part]);
    const [{ low = 0 }] = slices;
    const isInColumn = (slice: Node): boolean =>
      slice.op === 'slice' && slice.width === 1 && slice.low === low && this.widthOf(slice.args[0]) === WORD;
    if (slices.length < 2 || !slices.every(isInColumn)) return undefined;
    const words = slices.map(({ args }) => args[0]);
    return this.slice(
      words.reduce((a, b) => this.binary('or', a, b)),
      low,
      1,
    );
  }

  /** Parts that are constant, such as the zeros of an extension, need no comparing. */
  private equalsConstant(a: NodeId, value: bigint): NodeId | undefined {
    if (this.widthOf(a) === 1) return value ? a : this.not(a);
    const [bit, wantedBit] = [a, this.constant(value, this.widthOf(a))].map((id) => this.repeatedBit(id));
    if (bit !== undefined)
      return wantedBit === undefined ? this.constant(0n, 1) : this.binary('eq', bit, wantedBit);
    const parts = this.partsOf(a);
    const column = value === 0n ? this.anyInColumn(parts) : undefined;
    if (column !== undefined) return this.not(column);
    if (parts.every((part) => this.valueOf(part) === undefined)) return undefined;
    const unknown: NodeId[] = [];
    const wanted: NodeId[] = [];
    let rest = value;
    for (const part of parts) {
      const expected = this.constant(rest, this.widthOf(part));
      rest >>= BigInt(this.widthOf(part));
      if (part === expected) continue;
      if (this.valueOf(part) !== undefined) return this.constant(0n, 1);
      unknown.push(part);
      wanted.push(expected);
    }
    return this.binary('eq', this.concat(unknown), this.concat(wanted));
  }
}
