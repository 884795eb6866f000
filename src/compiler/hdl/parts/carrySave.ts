/** Adding many numbers with one carry chain, at the very end. Each round before it is one gate deep. */
import type { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { defineModule, type ModuleDefinition } from '../module.ts';
import { bitsFor } from '../node.ts';
import { Bits, UInt } from '../numbers.ts';
import { pack } from '../operators.ts';
import { nodeOf } from '../scalar.ts';
import type { Shape } from '../shape.ts';

/** A full adder for each bit. A carry is worth twice its place. */
function fullAdders(a: UInt, b: UInt, c: UInt): { sums: UInt; carries: UInt } {
  return { sums: a.xor(b).xor(c), carries: a.and(b).or(c.and(a.or(b))) };
}

/** Two numbers with the same sum as two or more of one width, wrapping round at that width. */
export function carrySave(m: ModuleBuilder, name: string, operands: readonly UInt[]): [UInt, UInt] {
  const waiting = [...operands];
  for (let row = 0; waiting.length > 2; row++) {
    const [a, b, c] = waiting.splice(0, 3);
    const { sums, carries } = fullAdders(a, b, c);
    waiting.push(m.wire(`${name}_sums_${row}`, sums), m.wire(`${name}_carries_${row}`, carries.shl(1)));
  }
  return [waiting[0], waiting[1]];
}

/** How many of the conditions hold. */
export function countOnes(conditions: readonly Bool[] | Bits | UInt): UInt {
  return countInRounds('bits' in conditions ? conditions.bits() : conditions, (_, value) => value);
}

/** The same as a module, whose steps have names. */
export function onesCounter(width: number): ModuleDefinition<{ flags: Shape<Bits> }, { count: Shape<UInt> }> {
  return defineModule(`count_ones_${width}`, {
    doc: `How many of ${width} flags are set. In each round, full adders turn three bits of one worth into a sum of that
      worth and a carry of twice as much, until two numbers are left to add.`,
    inputs: { flags: Bits(width) },
    outputs: { count: UInt(bitsFor(width)) },
    body: (m, { flags, count }) =>
      count.set(countInRounds(flags.bits(), (name, value) => m.wire(name, value))),
  });
}

function countInRounds(conditions: readonly Bool[], named: (name: string, value: UInt) => UInt): UInt {
  const Count = UInt(bitsFor(conditions.length));
  // By place: the bits that are worth 1, 2, 4 and so on.
  let columns = Array.from({ length: Count.width }, (_, place) => (place === 0 ? conditions : []));
  for (let round = 1; columns.some((column) => column.length > 2); round++) {
    const rounds = columns.map((column, place) => {
      const third = Math.floor(column.length / 3);
      const label = `round${round}_worth${2 ** place}`;
      const [a, b, c] = [...'abc'].map((letter, part) => {
        const bits = pack(column.slice(part * third, (part + 1) * third)).asUInt();
        return nodeOf(bits).op === 'concat' ? named(`${label}_${letter}`, bits) : bits;
      });
      const { sums, carries } = fullAdders(a, b, c);
      return {
        rest: column.slice(3 * third),
        sums: named(`${label}_sums`, sums),
        carries: named(`${label}_carries`, carries),
      };
    });
    columns = rounds.map(({ rest, sums }, place) => [
      ...rest,
      ...sums.bits(),
      ...(place === 0 ? [] : rounds[place - 1].carries.bits()),
    ]);
  }
  const row = (index: number): UInt =>
    Count.from(pack(columns.map((column) => column.at(index) ?? UInt(1).zero)));
  return columns.some((column) => column.length > 1) ? row(0).add(row(1)) : row(0);
}
