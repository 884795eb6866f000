import type { ModuleBuilder } from '../builder.ts';
import { pack } from '../operators.ts';
import { abandon } from '../scope.ts';
import { Bounded } from './bounded.ts';

export interface AdderTreeOptions {
  /** The levels whose sums are registered, 1 being the first adders. Each adds a cycle, however small the tree. */
  readonly registerAfter?: readonly number[];
}

const DEEPEST_LEVEL = 64;

const spanOf = (operand: Bounded): number => operand.max - operand.offset;

/** Three one-bit operands add up in two lookup tables, with no carry chain. */
function fullAdder(operands: readonly Bounded[]): Bounded {
  const [a, b, c] = operands.map(({ excess }) => excess.bit(0));
  const sum = pack([a.xor(b).xor(c), a.and(b).or(c.and(a.or(b)))]).asUInt();
  return Bounded.unsigned(sum, 3, operands[0].offset + operands[1].offset + operands[2].offset);
}

/** Neighbours of like size are paired, since an adder is as wide as its wider operand. */
function addLevel(operands: readonly Bounded[]): Bounded[] {
  const rest = operands.toSorted((a, b) => a.excess.width - b.excess.width);
  const sums: Bounded[] = [];
  while (rest.length > 0) {
    const hasThreeBits = rest.length >= 3 && rest.slice(0, 3).every((operand) => spanOf(operand) === 1);
    sums.push(hasThreeBits ? fullAdder(rest.splice(0, 3)) : rest.splice(0, 2).reduce((a, b) => a.plus(b)));
  }
  return sums;
}

/**
 * The exact sum, by a balanced tree whose widths come from the operands' ranges. The excess of each partial sum
 * is the signal `<name>_<level>_<index>`.
 */
export function adderTree(
  m: ModuleBuilder,
  name: string,
  operands: readonly Bounded[],
  { registerAfter = [] }: AdderTreeOptions = {},
): Bounded {
  if (!registerAfter.every((level) => Number.isInteger(level) && level >= 1 && level <= DEEPEST_LEVEL)) {
    const fix = `give levels from 1 to ${DEEPEST_LEVEL}.`;
    abandon({ signal: name, message: `registerAfter cannot be [${registerAfter.join(', ')}]`, fix });
  }
  const constant = operands.reduce((sum, operand) => sum + (spanOf(operand) === 0 ? operand.offset : 0), 0);
  let sums = operands.filter((operand) => spanOf(operand) > 0);
  for (let level = 1; sums.length > 1 || level <= Math.max(0, ...registerAfter); level++) {
    sums = addLevel(sums).map((sum, index) => {
      const label = `${name}_${level}_${index}`;
      return registerAfter.includes(level) ? sum.delayed(m, label) : sum.named(m, label);
    });
  }
  return (sums.at(0) ?? Bounded.constant(0)).plus(constant);
}
