/** Operations on words as gates. Bits are listed from the least significant up. */
import { range } from '../graph/graph.ts';
import { FALSE, type Gates, invert, type Literal, TRUE } from './gates.ts';

export type Bits = readonly Literal[];

/** The carry out of one place. It shares the two gates of the sum where it can. */
function carryOut(g: Gates, a: Literal, b: Literal, carry: Literal): Literal {
  if (carry <= TRUE) return carry === TRUE ? g.or(a, b) : g.and(a, b);
  if (a <= TRUE || b <= TRUE) return carryOut(g, carry, Math.max(a, b), Math.min(a, b));
  return g.or(g.and(a, b), g.and(g.xor(a, b), carry));
}

export function add(g: Gates, a: Bits, b: Bits, carryIn = FALSE): Bits {
  let carry = carryIn;
  return a.map((bit, place) => {
    const sum = g.xor(g.xor(bit, b[place]), carry);
    carry = carryOut(g, bit, b[place], carry);
    return sum;
  });
}

export function multiply(g: Gates, a: Bits, b: Bits): Bits {
  const rows = b.map((factor, shift): Bits =>
    a.map((_, place) => (place < shift ? FALSE : g.and(a[place - shift], factor))),
  );
  return rows.reduce((sum, row) => add(g, sum, row));
}

export function less(g: Gates, a: Bits, b: Bits): Literal {
  return a.reduce((below, bit, place) => carryOut(g, invert(bit), b[place], below), FALSE);
}

/** A balanced tree, so that comparisons of one value with many constants share their halves. */
export function equals(g: Gates, a: Bits, b: Bits): Literal {
  if (a.length === 1) return invert(g.xor(a[0], b[0]));
  const half = a.length >> 1;
  return g.and(equals(g, a.slice(0, half), b.slice(0, half)), equals(g, a.slice(half), b.slice(half)));
}

/** The order of the stages makes a left shift of one bit a decoder, and a right shift to a few bits a tree. */
export function shift(g: Gates, op: 'shl' | 'shr', value: Bits, amount: Bits): Bits {
  const stages = op === 'shl' ? range(amount.length) : range(amount.length).reverse();
  return stages.reduce((bits, stage) => {
    const distance = op === 'shl' ? -(2 ** stage) : 2 ** stage;
    return bits.map((bit, place) => g.mux(amount[stage], bits[place + distance] ?? FALSE, bit));
  }, value);
}

/** One output bit of a table, split on the index from the top; equal halves become the same gates. */
export function lookUp(g: Gates, index: Bits, entries: Bits): Literal {
  const [result] = index.reduce(
    (level, select) =>
      range(level.length / 2).map((pair) => g.mux(select, level[2 * pair + 1], level[2 * pair])),
    entries,
  );
  return result;
}
