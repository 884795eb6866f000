/** The netlist's operations, at any width and with signs, from unsigned operations on words. */
import type { CompareOp, ShiftOp, UnaryOp, WordOp } from '../../hdl/netlist.ts';
import type { Builder } from './builder.ts';
import { type NodeId, range, WORD } from './graph.ts';

export type LogicOp = UnaryOp | WordOp | CompareOp | ShiftOp | 'mux';

/** The bits of a shift's amount that move bits within a word. */
const FINE_BITS = Math.log2(WORD);

export function operate(b: Builder, op: LogicOp, args: readonly NodeId[]): NodeId {
  const [x, y] = args;
  switch (op) {
    case 'not':
      return not(b, x);
    case 'any':
      return b.not(equals(b, x, b.constant(0n, b.widthOf(x))));
    case 'all':
      return equals(b, x, b.constant(-1n, b.widthOf(x)));
    case 'parity':
      return b.split(x).reduce((sum, word) => b.binary('xor', sum, b.parity(word)), b.constant(0n, 1));
    case 'and':
    case 'or':
    case 'xor':
      return bitwise(b, op, x, y);
    case 'add':
    case 'sub':
      return addOrSubtract(b, op, x, y);
    case 'mul':
      return multiply(b, x, y);
    case 'eq':
      return equals(b, x, y);
    case 'lt':
      return less(b, x, y);
    case 'ltSigned':
      return less(b, flipSign(b, x), flipSign(b, y));
    case 'shl':
    case 'shr':
      return shift(b, op, x, y);
    case 'shrSigned': {
      const signs = b.repeat(b.slice(x, b.widthOf(x) - 1, 1), b.widthOf(x));
      return bitwise(b, 'xor', shift(b, 'shr', bitwise(b, 'xor', x, signs), y), signs);
    }
    case 'mux':
      return mux(b, x, y, args[2]);
  }
}

/** One bit: whether an unsigned value of any width is below a number. */
export function isBelow(b: Builder, x: NodeId, limit: number): NodeId {
  const width = b.widthOf(x);
  return 2 ** width <= limit ? b.constant(1n, 1) : less(b, x, b.constant(BigInt(limit), width));
}

/** `value` if `index` has no bit set from bit `width` up, and otherwise zero. */
export function zeroUnlessFits(b: Builder, index: NodeId, width: number, value: NodeId): NodeId {
  const excess = b.widthOf(index) - width;
  if (excess <= 0) return value;
  return mux(b, operate(b, 'any', [b.slice(index, width, excess)]), b.constant(0n, b.widthOf(value)), value);
}

function pairs(b: Builder, x: NodeId, y: NodeId, size = WORD): [NodeId, NodeId][] {
  const others = b.split(y, size);
  return b.split(x, size).map((piece, index) => [piece, others[index]]);
}

function not(b: Builder, x: NodeId): NodeId {
  return b.concat(b.split(x).map((word) => b.not(word)));
}

function bitwise(b: Builder, op: 'and' | 'or' | 'xor', x: NodeId, y: NodeId): NodeId {
  return b.concat(pairs(b, x, y).map((pair) => b.binary(op, ...pair)));
}

function mux(b: Builder, select: NodeId, whenOne: NodeId, whenZero: NodeId): NodeId {
  return b.concat(pairs(b, whenOne, whenZero).map((pair) => b.mux(select, ...pair)));
}

function flipSign(b: Builder, x: NodeId): NodeId {
  return bitwise(b, 'xor', x, b.constant(1n << BigInt(b.widthOf(x) - 1), b.widthOf(x)));
}

function equals(b: Builder, x: NodeId, y: NodeId): NodeId {
  return pairs(b, x, y).reduce(
    (all, pair) => b.binary('and', all, b.binary('eq', ...pair)),
    b.constant(1n, 1),
  );
}

function less(b: Builder, x: NodeId, y: NodeId): NodeId {
  const [lowest, ...higher] = pairs(b, x, y);
  return higher.reduce(
    (below, pair) => b.mux(b.binary('eq', ...pair), below, b.binary('lt', ...pair)),
    b.binary('lt', ...lowest),
  );
}

/** Limbs leave one bit of a word free, where the carry or the borrow comes out. */
function addOrSubtract(b: Builder, op: 'add' | 'sub', x: NodeId, y: NodeId): NodeId {
  if (b.widthOf(x) <= WORD) return b.binary(op, x, y);
  let carry = b.constant(0n, 1);
  const limbs = pairs(b, x, y, WORD - 1).map((pair) => {
    const width = b.widthOf(pair[0]);
    const terms = [...pair, carry].map((term) => b.resize(term, width + 1));
    const total = terms.reduce((sum, term) => b.binary(op, sum, term));
    carry = b.slice(total, width, 1);
    return b.slice(total, 0, width);
  });
  return b.concat(limbs);
}

/** Long multiplication in half words. Products of every second limb do not overlap, so they form one row. */
function multiply(b: Builder, x: NodeId, y: NodeId): NodeId {
  const width = b.widthOf(x);
  if (width <= WORD) return b.binary('mul', x, y);
  const half = WORD / 2;
  const [left, right] = [x, y].map((value) => b.split(value, half).map((limb) => b.resize(limb, WORD)));
  const rows = right.flatMap((factor, place) =>
    [0, 1].map((odd) => {
      const products = left
        .filter((_, index) => index % 2 === odd)
        .map((limb) => b.binary('mul', limb, factor));
      return b.shiftBy('shl', b.resize(b.concat(products), width), half * (place + odd));
    }),
  );
  return rows.reduce((sum, row) => addOrSubtract(b, 'add', sum, row));
}

/** Whole words move through muxes, and what is left of the amount moves bits between neighbouring words. */
function shift(b: Builder, op: 'shl' | 'shr', x: NodeId, amount: NodeId): NodeId {
  const width = b.widthOf(x);
  const known = b.valueOf(amount);
  if (known !== undefined) return b.shiftBy(op, x, Number(known));
  const byPlanes = shiftPlanes(b, op, x, amount);
  if (byPlanes !== undefined) return byPlanes;
  const usefulBits = Math.min(b.widthOf(amount), Math.max(FINE_BITS, Math.ceil(Math.log2(width))));
  let moved = x;
  for (let bit = usefulBits - 1; bit >= FINE_BITS; bit--) {
    moved = mux(b, b.slice(amount, bit, 1), b.shiftBy(op, moved, 2 ** bit), moved);
  }
  const fine = b.resize(amount, FINE_BITS);
  const shifted = width <= WORD ? b.binary(op, x, fine) : shiftWords(b, op, moved, fine);
  return zeroUnlessFits(b, amount, usefulBits, shifted);
}

/**
 * An index into an array moves whole elements. If packing keeps each bit of the elements in a word of its own, those
 * words are shifted as they are, and the array need never be put together.
 */
function shiftPlanes(b: Builder, op: 'shl' | 'shr', x: NodeId, amount: NodeId): NodeId | undefined {
  const [lowest, ...index] = b.partsOf(amount);
  const [width, stride] = [b.widthOf(x), 2 ** b.widthOf(lowest)];
  if (b.valueOf(lowest) !== 0n || b.partsOf(x).length !== width || width % stride !== 0) return undefined;
  const planes = range(stride).map((plane) =>
    b.concat(b.partsOf(x).filter((_, bit) => bit % stride === plane)),
  );
  if (planes.some((plane) => b.partsOf(plane).length > 1)) return undefined;
  const shifted = planes.map((plane) => shift(b, op, plane, b.concat(index)));
  return b.concat(range(width).map((bit) => b.slice(shifted[bit % stride], Math.floor(bit / stride), 1)));
}

function shiftWords(b: Builder, op: 'shl' | 'shr', x: NodeId, fine: NodeId): NodeId {
  const back = op === 'shl' ? 'shr' : 'shl';
  const words = b.split(x).map((word) => b.resize(word, WORD));
  // Moving back by one and then by 63 less the amount avoids a shift by 64.
  const rest = b.concat(b.partsOf(fine).map((part) => b.not(part)));
  const shifted = words.map((word, index) => {
    const neighbour = words[op === 'shl' ? index - 1 : index + 1] ?? b.constant(0n, WORD);
    return b.binary('or', b.binary(op, word, fine), b.binary(back, b.shiftBy(back, neighbour, 1), rest));
  });
  return b.resize(b.concat(shifted), b.widthOf(x));
}
