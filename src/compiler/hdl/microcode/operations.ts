/** A machine's actions as micro-operations: the things that one control bit each sets going. */
import type { Effects } from '../fsm.ts';
import { sameNode, type Signal } from '../node.ts';
import type { Block } from '../scope.ts';

export interface Operation {
  readonly name: string;
  readonly block: Block;
}

function targetsOf(block: Block): Signal[] {
  const targets = block.flatMap((statement) =>
    'target' in statement ? [statement.target] : statement.arms.flatMap((arm) => targetsOf(arm.block)),
  );
  return [...new Set(targets)];
}

function isSame(a: Block, b: Block): boolean {
  return (
    a.length === b.length &&
    a.every((one, index) => {
      const other = b[index];
      if (!('target' in one && 'target' in other)) return false;
      return one.target === other.target && sameNode(one.value, other.value);
    })
  );
}

/** After the first signal that it assigns, and the value too if that has a name. */
function nameOf(block: Block): string {
  const [first] = block;
  const label = 'value' in first && first.value.op === 'const' ? first.value.label : undefined;
  return [targetsOf(block)[0].name, label?.split('_').at(-1)?.toLowerCase()].filter(Boolean).join('_');
}

/** `wanted`, with a number if one of `others` has that name. */
export function distinctName(wanted: string, others: readonly { readonly name: string }[]): string {
  let name = wanted;
  for (let copy = 2; others.some((other) => other.name === name); copy++) name = `${wanted}${copy}`;
  return name;
}

/**
 * The control bits for an action, as indexes into `field`, which gains the operations that it lacks. Bits have
 * no order, so an action whose parts override each other stays in one piece.
 */
export function controlBitsFor(effects: Effects, field: Operation[]): number[] {
  const targets = effects.flatMap(targetsOf);
  const blocks = new Set(targets).size === targets.length ? effects : [effects.flat()];
  return blocks
    .filter((block) => targetsOf(block).length > 0)
    .map((block) => {
      const known = field.findIndex((operation) => isSame(operation.block, block));
      return known >= 0 ? known : field.push({ name: distinctName(nameOf(block), field), block }) - 1;
    });
}
